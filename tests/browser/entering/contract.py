"""Writing a contract. The job on the screen must be the one that the answer is for."""


def identify(hands, root, matricula, form):
    """Give the matrícula if it is asked for, and wait for the form."""
    root.locator(f'{form}, [data-do="identify"]').first.wait_for()
    if (gate := root.locator('[data-do="identify"]')).count():
        hands.press(gate)
        root.page.get_by_role("dialog").get_by_label("Nome completo").fill("Ana Lima")
        root.page.get_by_role("dialog").get_by_label("Matrícula").fill(matricula)
        root.page.keyboard.press("Enter")
        root.locator(form).first.wait_for()


def enter(hands, root, value):
    identify(hands, root, value["matricula"], "[data-flow]")
    for task in root.locator("[data-flow]").all():
        hands.choose(task, value["fluxo"][task.get_attribute("data-flow")])
    for action, clause in value["acoes"].items():
        for part, choice in clause.items():
            hands.choose(root.locator(f'[data-action="{action}"] [data-field="{part}"]'), choice)
    hands.select(root.locator('[data-field="limite"]'), value["fim"]["limite"])
    for box in root.locator('[data-field="pronto"] input').all():
        if box.is_checked() != (box.get_attribute("value") in value["fim"]["pronto"]):
            hands.toggle(box)
