from pathlib import Path

from sqlalchemy import NullPool, create_engine, select, text

from umpire.store.tables import Row


def rows(source):
    """All that an engine or a backup file holds."""
    engine = create_engine(f"sqlite:///{source}", poolclass=NullPool) if isinstance(source, Path) else source
    with engine.connect() as connection:
        found = {name: connection.execute(select(t).order_by(t.c.id)).all() for name, t in Row.metadata.tables.items()}
        return found | {"version": connection.scalar(text("SELECT version_num FROM alembic_version"))}
