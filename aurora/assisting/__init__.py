"""Na vida real: a scripted assistant that acts by itself, within the settings that it is given.

`setups` draws what one student faces, `scenery` words it, `screens` asks for the settings, `grants`
reads them, `trials` stages jobs and incidents, and `replay` takes those through the lessons'
controller. `rehearsal` is the guided story that comes first.
"""
