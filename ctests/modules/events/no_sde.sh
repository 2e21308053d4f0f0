#!/usr/bin/env bash
echo "SKIP: this build has no PAPI with software-defined events"
exit 77
