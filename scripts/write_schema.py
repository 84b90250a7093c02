"""Write the config's JSON Schema, for editors, from the types that validate it."""

import json

from myopia.config.schema import Config
from myopia.io.files import workflow_root, write_text

schema = json.dumps(Config.model_json_schema(), indent=1)
write_text(workflow_root() / "workflow/schemas/config.schema.json", schema + "\n")
