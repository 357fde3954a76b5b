"""The use cases. Each is one function and one transaction, and returns data for any face to show."""
