"""One scorer for each kind of exercise: a module of the kind's name, with a function `marks`."""
