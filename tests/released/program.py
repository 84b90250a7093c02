import myopia

dataset = myopia.load_dataset("colours", tree="tree.yaml")
tree = myopia.load_tree("tree.yaml", dataset)
model = {"id": "toy-1", "base_url": "http://127.0.0.1:9/v1", "patience": 0}


async def ask_the_root(model, task, picture):
    reply = await model.ask(task.request(myopia.Message("user", (task.tree.root.text, picture))))
    step = myopia.Step(question=task.tree.root.text, reply=reply.text, answer=reply.text)
    return myopia.Verdict(min(task.tree.root.children[reply.text].labels), [step])


class Warm:
    async def ask(self, request):
        return myopia.Reply("yes")


walked = myopia.run("tree", model, dataset, tree=tree, journal="journal/toy", limit=8)
own = myopia.run(ask_the_root, Warm(), dataset)
print(sorted(walked), myopia.score(walked).to_csv(), myopia.score(own).to_csv(), sep="\n")
