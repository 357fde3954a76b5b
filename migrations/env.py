"""Run by umpire/store/database.py, inside a transaction of its own."""

from alembic import context

from umpire.store.tables import Row

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Row.metadata, render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()
