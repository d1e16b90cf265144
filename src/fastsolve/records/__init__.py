"""What only the commands use: files of deals in, files of records out, and resuming."""
