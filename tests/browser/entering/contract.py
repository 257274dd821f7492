"""Writing a contract. The job on the screen must be the one that the answer is for."""


def enter(hands, root, value):
    root.locator('[data-task], [data-field="matricula"]').first.wait_for()
    if (field := root.locator('[data-field="matricula"]')).count():
        hands.type(field, value["matricula"])
        hands.press(root.locator('[data-do="identify"]'))
        root.locator("[data-task]").first.wait_for()
    for task in root.locator("[data-task]").all():
        hands.choose(task, value["fluxo"][task.get_attribute("data-task")])
    for action, clause in value["acoes"].items():
        for part, choice in clause.items():
            hands.choose(root.locator(f'[data-action="{action}"] [data-field="{part}"]'), choice)
    hands.select(root.locator('[data-field="limite"]'), value["fim"]["limite"])
    for box in root.locator('[data-field="pronto"] input').all():
        if box.is_checked() != (box.get_attribute("value") in value["fim"]["pronto"]):
            hands.toggle(box)
