journal: journal
models:
  toy: {id: toy-3, base_url: "http://127.0.0.1:9/v1", earlier_urls: "http://127.0.0.1:39009/v1", patience: 0}
datasets:
  colours: {images: colours, traits: traits.csv}
