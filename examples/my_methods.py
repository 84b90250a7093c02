"""Two methods of one's own. docs/follow-up.md puts them into a study."""

import myopia

REWORDED = "Look closely. {question} Reply with {choices}, and nothing else."


async def two_wordings(model, task, picture):
    """Ask each question in two wordings, and take the answer that is likeliest over both."""

    async def decide(node):
        usual = await myopia.answer_probabilities(model, task, picture, node)
        reworded = await myopia.answer_probabilities(model, task, picture, node, prompt=REWORDED)
        answer = max(node.answers, key=lambda each: usual[each] + reworded[each])
        return myopia.Step(question=node.text, reply=None, answer=answer)

    return await myopia.walk(task.tree, decide)


async def describe_first(model, task, picture):
    """Have the model describe the image, and show it that description with each question."""
    request = task.request(myopia.Message("user", ("Describe this image in one sentence.", picture)))
    description = (await model.ask(request)).text

    async def decide(node):
        return await myopia.ask_node(model, task, picture, node, before=f"You said: {description}")

    return await myopia.walk(task.tree, decide)
