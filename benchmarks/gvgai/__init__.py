"""The cave agent in the engine of the General Video Game AI competition."""
