"""Ways to reach a switch: SSH, and a container's shell."""
