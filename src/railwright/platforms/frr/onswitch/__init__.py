"""Programs that run on a Linux switch. Each stands alone, on the standard library of Python 3.9."""
