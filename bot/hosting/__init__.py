"""What the host uses besides the bot itself: the doctor, backups and copies, and the metrics endpoint."""
