"""How the generated models are read and written."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


def _field_name(attribute: str) -> str:
    return to_camel(attribute).replace("Gpu", "GPU")


class Model(BaseModel):
    """Has snake_case attributes, is camelCase on the wire, and keeps fields that it does not know."""

    model_config = ConfigDict(alias_generator=_field_name, populate_by_name=True, extra="allow")

    # An unknown field in data may come from a later version, but an unknown keyword is a slip.
    # pydantic passes nested data through an __init__ of ours, and none through __new__.
    def __new__(cls, /, **fields: object) -> Self:
        for name in fields:
            if name not in cls.model_fields and name not in map(_field_name, cls.model_fields):
                raise TypeError(f"{cls.__name__} has no field {name}")
        return super().__new__(cls)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Reads what the Kubernetes client returns, or a parsed manifest."""
        return cls.model_validate(data)

    def to_dict(self) -> dict[str, Any]:
        """Returns the fields that were read or set, as the Kubernetes client takes them."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)


class Resource(Model):
    """A whole object, which always states its apiVersion and kind."""

    def model_post_init(self, context: object, /) -> None:
        self.model_fields_set.update(("api_version", "kind"))
