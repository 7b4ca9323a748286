"""One folder for each feature: its commands, buttons, service and screens."""
