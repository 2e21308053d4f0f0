# The tests of gptl diff, scale and history.
