"""Call the application in process, holding every reply to the published specification."""

from functools import cache

from jsonschema import Draft202012Validator

from service.api.http.specification import specification
from service.api.replies import KNOWN_VALUES


@cache
def strict_specification():
    """Clients must accept new fields and values, but the service must document all it sends."""
    document = specification()
    for schema in document["components"]["schemas"].values():
        schema["additionalProperties"] = False
        for field in schema["properties"].values():
            field = field.get("items", field)
            if KNOWN_VALUES in field:
                field["enum"] = [*field[KNOWN_VALUES], None]
    return document


def check_against(schema, value):
    components = strict_specification()["components"]
    Draft202012Validator({**schema, "components": components}).validate(value)


class Api:
    def __init__(self, client):
        self.client = client

    def post(self, path, body, **options):
        response = self.client.post(path, json=body, **options)
        if response.status_code != 200:
            assert response.mimetype == "application/problem+json"
            check_against({"$ref": "#/components/schemas/Problem"}, response.json)
        else:
            content = strict_specification()["paths"][path]["post"]["responses"]["200"]["content"]
            reply = response.json if response.is_json else response.text
            check_against(content[response.mimetype]["schema"], reply)
        return response

    def answer(self, path, **body):
        response = self.post(path, body)
        assert response.status_code == 200, response.text
        return response.json if response.is_json else response.text

    def faults(self, path, code="invalid_request", **body):
        """The details of a 422, by pointer."""
        response = self.post(path, body)
        assert (response.status_code, response.json.get("code")) == (422, code), response.text
        return {error["pointer"]: error["detail"] for error in response.json["errors"]}
