"""Virtual fabrics: the built-in one in network namespaces, and containerlab's."""
