#!/usr/bin/env bash
# Stands in for the unit tests where they cannot be built.
echo "SKIP: configure found no cmocka"
exit 77
