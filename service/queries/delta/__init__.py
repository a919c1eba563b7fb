"""Delta odds. It meets `line`, `opponent`, `chances` and `value` in turn, led by `answer`."""
