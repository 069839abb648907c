"""A site on somebody's own computer: its address on the network, and the page from which its host runs it."""
