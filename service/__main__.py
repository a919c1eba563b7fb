from service.commands.main import main

main()
