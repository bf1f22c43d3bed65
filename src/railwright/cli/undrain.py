"""`railwright undrain`. The rest of this text ends its help.

examples:
  railwright undrain cluster.yaml spine002 --inventory inventory/
  railwright undrain cluster.yaml leaf003:Ethernet33/1 --inventory inventory/
"""

import argparse

from railwright.cli.drain import add_arguments, change

__all__ = ["add_arguments", "run"]


def run(arguments: argparse.Namespace) -> int:
    return change(arguments, drained=False)
