"""`oddsmith openapi`: print the specification."""

import sys

from service.api.http.specification import specification_yaml


def print_specification() -> None:
    sys.stdout.write(specification_yaml())
