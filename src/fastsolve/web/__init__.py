"""The browser table: a client of the public API, and a page that holds no rules of its own."""
