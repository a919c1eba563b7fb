"""HTTP: schemas and thin views."""
