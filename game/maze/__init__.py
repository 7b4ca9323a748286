"""The maze: its layout, generator and agent."""
