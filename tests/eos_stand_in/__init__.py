"""A stand-in for EOS switches, and the EOS driver's tests against it. No part of it is EOS."""
