"""The lessons' explorers by name. Each is built from the course's own scenarios."""

from aurora.explorers import approval, choosing, materials, stops

EXPLORERS = {
    "escolha": choosing.explorer,
    "aprovacao": approval.explorer,
    "paradas": stops.explorer,
    "materiais": materials.explorer,
}
