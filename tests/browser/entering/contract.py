"""Writing a contract. The job on the screen must be the one that the answer is for."""


def enter(hands, root, value):
    root.locator('[data-flow], [data-do="identify"]').first.wait_for()
    if (identify := root.locator('[data-do="identify"]')).count():
        hands.press(identify)
        root.page.get_by_label("Nome completo").fill("Ana Lima")
        root.page.get_by_label("Matrícula").fill(value["matricula"])
        root.page.keyboard.press("Enter")
        root.locator("[data-flow]").first.wait_for()
    for task in root.locator("[data-flow]").all():
        hands.choose(task, value["fluxo"][task.get_attribute("data-flow")])
    for action, clause in value["acoes"].items():
        for part, choice in clause.items():
            hands.choose(root.locator(f'[data-action="{action}"] [data-field="{part}"]'), choice)
    hands.select(root.locator('[data-field="limite"]'), value["fim"]["limite"])
    for box in root.locator('[data-field="pronto"] input').all():
        if box.is_checked() != (box.get_attribute("value") in value["fim"]["pronto"]):
            hands.toggle(box)
