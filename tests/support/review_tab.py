from tests.support.servers import ROOT

EXAMPLE = (ROOT / "service/web/static/example-hands.txt").read_text()


def choose(page, contents):
    chosen = [
        {"name": name, "mimeType": "text/plain", "buffer": data} for name, data in contents.items()
    ]
    page.get_by_label("Choose files").set_input_files(chosen)
