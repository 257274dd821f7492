"""The teacher's pages, and the server that shows them."""
