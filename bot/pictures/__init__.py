"""A stored race as an animated GIF, rebuilt from its inputs."""
