"""Vision-language checkpoints with random weights, built offline from transformers' config classes.

The chat templates are ours. Each has the habit of its family that matters here, such as who writes the BOS.
"""

import torch
import transformers as tf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers

WORDS = (
    "Choose one of these answers: ['yes', 'no']. Is it warm? Is it bright? Where is it seen? Yes No sky lawn "
    "Classify the image as one of: blue, green, red, yellow. Describe what this image shows, with the class."
)
TEXT = {
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
}
VISION = {
    "hidden_size": 16,
    "intermediate_size": 24,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "image_size": 32,
    "patch_size": 8,
}
SQUARE = {"height": 32, "width": 32}
END = "<|end|>"


def template(image, turn="<|turn|>{{ m.role }}\n", close=END + "\n", reply="<|turn|>assistant\n", start=""):
    parts = (
        "{% if m.content is string %}{{ m.content }}{% else %}{% for part in m.content %}"
        f"{{% if part.type == 'image' %}}{image}{{% else %}}{{{{ part.text }}}}{{% endif %}}"
        "{% endfor %}{% endif %}"
    )
    return (
        f"{start}{{% for m in messages %}}{turn}{parts}{{{{ {close!r} }}}}{{% endfor %}}"
        f"{{% if add_generation_prompt %}}{{{{ {reply!r} }}}}{{% endif %}}"
    )


QWEN_IMAGE = "<|vision_start|><|image_pad|><|vision_end|>"
THINKING = template(QWEN_IMAGE, reply="<|turn|>assistant\n<think>\n")
THINKING_WITH_SWITCH = THINKING + "{% if enable_thinking is false %}{{ '\\n</think>\\n\\n' }}{% endif %}"


def tokenizer(special=(), named=None, adds_bos=False, sentencepiece=False, words=WORDS):
    core = Tokenizer(models.BPE())
    if sentencepiece:
        core.pre_tokenizer = pre_tokenizers.Metaspace(prepend_scheme="first")
        core.decoder = decoders.Metaspace(prepend_scheme="first")
        alphabet = [chr(code) for code in [10, *range(33, 127)]]
    else:
        core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        core.decoder = decoders.ByteLevel()
        alphabet = pre_tokenizers.ByteLevel.alphabet()
    special = ["<pad>", "<s>", END, "<|turn|>", *special, *(named or {}).values()]
    trainer = trainers.BpeTrainer(special_tokens=special, initial_alphabet=alphabet, show_progress=False)
    core.train_from_iterator([words], trainer)
    if adds_bos:
        core.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 1)])
    return tf.TokenizersBackend(
        tokenizer_object=core,
        pad_token="<pad>",
        bos_token="<s>",
        eos_token=END,
        extra_special_tokens=named or {},
    )


def text_config(tokens, **changes):
    return (
        TEXT | {"vocab_size": len(tokens), "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2} | changes
    )


def qwen(config_class, processor_class, video_class, text, vision, chat=None, words=WORDS):
    names = {
        "image": "image_pad",
        "video": "video_pad",
        "vision_start": "vision_start",
        "vision_end": "vision_end",
    }
    tokens = tokenizer([*(f"<|{name}|>" for name in names.values()), "<think>", "</think>"], words=words)
    ids = {f"{role}_token_id": tokens.convert_tokens_to_ids(f"<|{name}|>") for role, name in names.items()}
    vision = {
        "depth": 2,
        "hidden_size": 16,
        "intermediate_size": 24,
        "num_heads": 2,
        "patch_size": 4,
        "out_hidden_size": 32,
    } | vision
    patch = vision["patch_size"]
    images = tf.Qwen2VLImageProcessor(patch_size=patch, min_pixels=16 * patch**2, max_pixels=4096 * patch**2)
    processor = processor_class(images, tokens, video_class(), chat_template=chat or template(QWEN_IMAGE))
    return processor, config_class(text_config=text_config(tokens, **text), vision_config=vision, **ids)


def rope(*sections, **more):
    return {"rope_parameters": {"rope_type": "default", "rope_theta": 1e4, "mrope_section": sections, **more}}


def qwen2_5_vl(text=None, vision=None, **more):
    vision = vision or {"fullatt_block_indexes": [1], "window_size": 16}
    classes = tf.Qwen2_5_VLConfig, tf.Qwen2_5_VLProcessor, tf.Qwen2VLVideoProcessor
    return qwen(*classes, text or rope(2, 3, 3), vision, **more)


def qwen3_vl():
    vision = {"deepstack_visual_indexes": [0], "num_position_embeddings": 16}
    classes = tf.Qwen3VLConfig, tf.Qwen3VLProcessor, tf.Qwen3VLVideoProcessor
    return qwen(*classes, rope(4, 2, 2) | {"head_dim": 16}, vision)


def qwen3_5():
    """Its linear attention keeps a running state, and no keys and values."""
    text = rope(4, 2, 2, partial_rotary_factor=1.0) | {
        "head_dim": 16,
        "layer_types": ["linear_attention", "full_attention"],
        "linear_key_head_dim": 8,
        "linear_value_head_dim": 8,
        "linear_num_key_heads": 2,
        "linear_num_value_heads": 2,
    }
    classes = tf.Qwen3_5Config, tf.Qwen3VLProcessor, tf.Qwen3VLVideoProcessor
    return qwen(*classes, text, {"num_position_embeddings": 16})


def gemma3():
    """Its sliding window is shorter than some of the prompts."""
    named = {
        "boi_token": "<start_of_image>",
        "eoi_token": "<end_of_image>",
        "image_token": "<image_soft_token>",
    }
    tokens = tokenizer(named=named, adds_bos=True)
    chat = template("<start_of_image>", start="{{ bos_token }}")
    processor = tf.Gemma3Processor(tf.Gemma3ImageProcessor(size=SQUARE), tokens, chat, image_seq_length=4)
    layers = {"layer_types": ["sliding_attention", "full_attention"], "sliding_window": 56}
    return processor, tf.Gemma3Config(
        text_config=text_config(tokens, head_dim=16, query_pre_attn_scalar=16, **layers),
        vision_config=VISION,
        mm_tokens_per_image=4,
        boi_token_index=tokens.boi_token_id,
        eoi_token_index=tokens.eoi_token_id,
        image_token_index=tokens.image_token_id,
        tie_word_embeddings=False,
    )


def llava():
    """The tokenizer adds the BOS, and the template does not."""
    tokens = tokenizer(named={"image_token": "<image>"}, adds_bos=True, sentencepiece=True)
    images = tf.CLIPImageProcessor(size={"shortest_edge": 32}, crop_size=SQUARE)
    chat = template("<image>\n", turn="{{ m.role | upper }}: ", close=" ", reply="ASSISTANT:")
    processor = tf.LlavaProcessor(images, tokens, 8, "default", chat, num_additional_image_tokens=1)
    return processor, tf.LlavaConfig(
        vision_config=tf.CLIPVisionConfig(**VISION),
        text_config=tf.LlamaConfig(**text_config(tokens)),
        image_token_index=tokens.image_token_id,
    )


def internvl(language_model=tf.Qwen2Config):
    named = {
        "start_image_token": "<img>",
        "end_image_token": "</img>",
        "context_image_token": "<IMG_CONTEXT>",
        "video_token": "<video>",
    }
    tokens = tokenizer(named=named)
    images = tf.GotOcr2ImageProcessor(size=SQUARE, max_patches=3)
    processor = tf.InternVLProcessor(
        images, tokens, tf.InternVLVideoProcessor(), 4, template("<IMG_CONTEXT>\n")
    )
    return processor, tf.InternVLConfig(
        vision_config=VISION,
        text_config=language_model(**text_config(tokens, head_dim=16)),
        image_token_id=tokens.context_image_token_id,
        tie_word_embeddings=False,
    )


def mllama():
    tokens = tokenizer(["<|image|>", "<|python_tag|>"], adds_bos=True)
    chat = template("<|image|>", start="{{ bos_token }}")
    processor = tf.MllamaProcessor(tf.MllamaImageProcessor(size=SQUARE), tokens, chat)
    vision = {name: value for name, value in VISION.items() if name != "num_attention_heads"} | {
        "attention_heads": 2,
        "num_global_layers": 1,
        "intermediate_layers_indices": [0],
        "vision_output_dim": 32,
    }
    return processor, tf.MllamaConfig(
        vision_config=vision,
        text_config=text_config(tokens, num_hidden_layers=3, cross_attention_layers=[1]),
        image_token_index=processor.image_token_id,
    )


def idefics3(config_class=tf.Idefics3Config):
    tokens = tokenizer(["<image>", "<fake_token_around_image>", "<global-img>", "<end_of_utterance>"])
    edge = {"longest_edge": 32}
    images = tf.Idefics3ImageProcessorPil(size=edge, max_image_size=edge, do_image_splitting=False)
    chat = template("<image>", turn="{{ m.role | capitalize }}: ", reply="Assistant:", start="<s>")
    processor = tf.Idefics3Processor(images, tokens, 4, chat)
    return processor, config_class(
        vision_config=VISION,
        text_config=tf.LlamaConfig(**text_config(tokens)),
        image_token_id=processor.image_token_id,
        pad_token_id=0,
    )


def paligemma():
    """Its whole prompt attends both ways, so no part of it can be read alone."""
    tokens = tokenizer(named={"image_token": "<image>"})
    images = tf.SiglipImageProcessor(size=SQUARE, image_seq_length=16)
    processor = tf.PaliGemmaProcessor(images, tokens, template("<image>"))
    return processor, tf.PaliGemmaConfig(
        vision_config=tf.SiglipVisionConfig(**VISION, vision_use_head=False),
        text_config=tf.GemmaConfig(**text_config(tokens, head_dim=16)),
        image_token_index=tokens.image_token_id,
        projection_dim=32,
        hidden_size=32,
        tie_word_embeddings=False,
    )


FAMILIES = {
    "qwen2_5_vl": qwen2_5_vl,
    "qwen3_vl": qwen3_vl,
    "gemma3": gemma3,
    "llava": llava,
    "internvl": internvl,
    "internvl3_5": lambda: internvl(tf.Qwen3Config),
    "mllama": mllama,
    "idefics3": idefics3,
    "smolvlm": lambda: idefics3(tf.SmolVLMConfig),
    "qwen3_5": qwen3_5,
    "paligemma": paligemma,
}


def save(folder, processor, config):
    """Weights large enough that a wrong position, mask or image changes the reply. Gates start at zero."""
    torch.manual_seed(0)
    network = tf.AutoModelForImageTextToText.from_config(config)
    with torch.no_grad():
        for name, weights in network.named_parameters():
            if "norm" not in name:
                weights.normal_(std=1.5 / weights[0].numel() ** 0.5 if weights.ndim > 1 else 0.5)
    tokens = processor.tokenizer
    placeholders = [index for index, token in tokens.added_tokens_decoder.items() if token.content != END]
    network.generation_config = tf.GenerationConfig(
        eos_token_id=[2, *range(20, 34)],  # so that replies end at different lengths
        pad_token_id=0,
        repetition_penalty=1.3,
        suppress_tokens=placeholders[:19],
    )
    network.save_pretrained(folder)
    processor.save_pretrained(folder)
    return str(folder)
