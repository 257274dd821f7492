"""From `source/` to what students get: the hand-out, self-study, the site and the local server."""
