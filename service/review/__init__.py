"""From files of hands to records in whole coins. The routes and the commands both call it."""
