"""One module a page. Importing a module registers its routes."""
