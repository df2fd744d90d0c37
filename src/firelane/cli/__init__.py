"""The `firelane` command. Each command is thin, and is imported only when it is used."""
