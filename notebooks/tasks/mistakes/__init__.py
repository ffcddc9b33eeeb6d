"""Mistakes that several exercises share. Each exercise lists its own in `mistakes=`."""
