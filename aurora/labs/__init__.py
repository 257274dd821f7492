"""The three labs: an agent loop, an agent that executes, and both inside a real framework."""
