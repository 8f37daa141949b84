#!/bin/sh
echo "installed" >/var/log/install-script.log
