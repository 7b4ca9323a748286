"""The daily course, and the morning post that announces it."""
