"""One module for each screen: functions from a visit to a reply."""
