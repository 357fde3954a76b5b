from tests.service.conftest import database, lay, postgres_server, postgres_template, table

__all__ = ["database", "lay", "postgres_server", "postgres_template", "table"]
