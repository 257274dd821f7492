"""The Jupyter server extension, under the name that configuration files give it."""
