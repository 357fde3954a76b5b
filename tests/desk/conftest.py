from tests.service.conftest import lay, table

__all__ = ["lay", "table"]
