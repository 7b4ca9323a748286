"""Every SQL statement. They use `$1` placeholders and only what SQLite and PostgreSQL share."""
