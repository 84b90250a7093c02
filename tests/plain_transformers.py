"""The reference for the local back end: transformers as its manual uses it, one sequence at a time."""

import io

import torch
import transformers
from PIL import Image


class Plain:
    def __init__(self, model_id, **processor_options):
        self.id = model_id
        self.processor = transformers.AutoProcessor.from_pretrained(model_id, **processor_options)
        self.network = transformers.AutoModelForImageTextToText.from_pretrained(model_id, dtype="float32")

    def conversation(self, request):
        def content(part):
            if isinstance(part, str):
                return {"type": "text", "text": part}
            return {"type": "image", "image": Image.open(io.BytesIO(part.encode()))}

        return [{"role": m.role, "content": list(map(content, m.parts))} for m in request.messages]

    def inputs(self, request, **options):
        inputs = self.processor.apply_chat_template(
            self.conversation(request),
            add_generation_prompt=True,
            tokenize=True,
            return_dict=True,
            return_tensors="pt",
            **options,
        )
        inputs.pop("labels", None)
        return inputs

    @torch.inference_mode()
    def generate(self, request):
        """The reply's text and its number of tokens."""
        inputs = self.inputs(request)
        temperature = 1.0 if request.temperature is None else request.temperature
        sampling = {"temperature": temperature, "top_k": 0, "top_p": 1.0} if temperature else {}
        image_id = request.picture.id if request.picture else ""
        torch.manual_seed(int(request.key(self.id, image_id=image_id)[:15], 16))
        output = self.network.generate(
            **inputs, max_new_tokens=request.max_tokens, do_sample=bool(sampling), **sampling
        )
        tokens = output[0, inputs["input_ids"].shape[1] :]
        return self.processor.decode(tokens, skip_special_tokens=True).strip(), len(tokens)

    @torch.inference_mode()
    def probability(self, inputs, continuation):
        """From one pass over the prompt and the continuation, with no cache."""
        tail = torch.tensor([continuation[:-1]], dtype=torch.long)
        longer = dict(inputs)
        for name, values in inputs.items():
            if name == "input_ids":
                longer[name] = torch.cat([values, tail], dim=1)
            elif name.endswith("type_ids"):  # PaliGemma marks the reply, and the others mark the image
                is_marked = self.network.config.model_type == "paligemma"
                longer[name] = torch.cat([values, torch.full_like(tail, is_marked)], dim=1)
            elif name in ("attention_mask", "cross_attention_mask"):
                longer[name] = torch.cat(
                    [values, values[:, -1:].repeat_interleave(tail.shape[1], dim=1)], dim=1
                )
        logits = self.network(**longer, use_cache=False, logits_to_keep=len(continuation)).logits[0]
        return float(logits.double().softmax(-1)[range(len(continuation)), list(continuation)].prod())
