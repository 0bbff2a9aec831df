"""The game itself, in plain Python: its rules, its solution, the opponents and the coach."""
