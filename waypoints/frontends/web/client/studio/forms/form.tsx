// Shows a schema from the server as a form. The library walks the schema; these are its fields and its layout.
import SchemaForm, { getDefaultRegistry } from "@rjsf/core";
import type {
  ArrayFieldItemTemplateProps,
  ArrayFieldTemplateProps,
  FieldProps,
  FieldTemplateProps,
  ObjectFieldTemplateProps,
  ValidatorType,
} from "@rjsf/utils";
import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { createContext, type ReactNode, useContext, useState } from "react";

import { IconButton } from "../controls";
import { useStore } from "../store";
import type { Address, Fields, Schema } from "../types";
import { Input, Surroundings } from "./input";

const [AS_YAML, VERB] = ["$yaml", "$verb"];
const NOUNS: Record<string, string> = { options: "option", topics: "topic" };
const Standard = getDefaultRegistry().fields.SchemaField;
/** The game's own loader is what checks a form. */
const NO_VALIDATION: ValidatorType = {
  isValid: () => true,
  rawValidation: () => ({}),
  validateFormData: () => ({ errors: [], errorSchema: {} }),
};
/** What a field is called, for those that have no key of their own, such as the items of a list. */
const Label = createContext("");
/** Whether the author has just added this part, so that its first field takes the focus. */
const IsNew = createContext(false);

export function Form({
  thing,
  schema,
  data,
  change,
}: {
  thing: Address;
  schema: Schema;
  data: Fields;
  change: (data: Fields) => void;
}) {
  return (
    <Surroundings value={{ thing }}>
      <SchemaForm
        tagName="div"
        className="form"
        schema={schema}
        formData={data}
        validator={NO_VALIDATION}
        fields={FIELDS}
        templates={TEMPLATES}
        experimental_defaultFormStateBehavior={{
          emptyObjectFields: "skipDefaults",
          arrayMinItems: { populate: "never" },
        }}
        onChange={({ formData }) => change(formData as Fields)}
      >
        <></>
      </SchemaForm>
    </Surroundings>
  );
}

function AnyField(props: FieldProps) {
  const [schema, data, label] = [props.schema as Schema, props.formData as unknown, useContext(Label)];
  const [change, isNew] = [
    (value: unknown) => props.onChange(value, props.fieldPathId.path),
    useContext(IsNew),
  ];
  if (data && typeof data === "object" && AS_YAML in data) {
    const text = String((data as Fields)[AS_YAML]);
    return <Input label={label} className="code" value={text} commit={(it) => change({ [AS_YAML]: it })} />;
  }
  if (schema.widget === "action") return <ActionField {...props} />;
  if (schema.type !== "string") return Standard && <Standard {...props} />;
  const value = typeof data === "string" ? data : "";
  if (schema.words?.length) {
    return (
      <select aria-label={label} value={value} onChange={(event) => change(event.target.value)}>
        <option value="">{schema.placeholder && `(${schema.placeholder})`}</option>
        {[...new Set([...schema.words, value])].filter(Boolean).map((word) => (
          <option key={word}>{word}</option>
        ))}
      </select>
    );
  }
  return (
    <div className="with-swatch">
      <Input
        {...{ label, value }}
        commit={change}
        names={schema.names}
        placeholder={schema.placeholder}
        autoFocus={isNew && !value}
      />
      {schema.widget === "color" && (
        <input
          type="color"
          aria-label={`Pick the ${label}`}
          key={value}
          defaultValue={asHex(value || schema.placeholder)}
          // The browser's own event comes once, when the picker closes.
          ref={(picker) => {
            if (picker) picker.onchange = () => change(picker.value);
          }}
        />
      )}
    </div>
  );
}

/** A canvas knows the names of colours, and ignores what is no colour. */
function asHex(colour = ""): string {
  const canvas = document.createElement("canvas").getContext("2d");
  if (!canvas) return "#808080";
  for (const style of ["#808080", colour]) canvas.fillStyle = style;
  return typeof canvas.fillStyle === "string" ? canvas.fillStyle : "#808080";
}

function ActionField(props: FieldProps) {
  const verbs = useStore((it) => it.catalogues[(props.schema as Schema).catalogue ?? ""]) ?? {};
  const data = (props.formData ?? {}) as Fields;
  const verb = typeof data[VERB] === "string" ? data[VERB] : "";
  const [wasBlank] = useState(!verb);
  const schema = Object.hasOwn(verbs, verb) ? verbs[verb] : undefined;
  const choose = (chosen: string) => {
    // A line keeps its words when it gets another speaker.
    const kept = Object.entries(data).filter(
      ([key]) => verbs[chosen]?.properties?.[key]?.type === schema?.properties?.[key]?.type,
    );
    props.onChange({ ...Object.fromEntries(kept), [VERB]: chosen }, props.fieldPathId.path);
  };
  const choices = Object.fromEntries(Object.entries(verbs).map(([name, it]) => [name, it.description ?? ""]));
  return (
    <div
      className={`action ${schema?.properties?.[schema.main ?? ""]?.items?.widget === "entry" ? "stacked" : ""}`}
    >
      <Input
        label="action"
        className="verb"
        value={verb}
        commit={choose}
        choices={choices}
        placeholder="action"
        autoFocus={!verb}
      />
      {schema && Standard && (
        <IsNew value={wasBlank}>
          <Label value={verb}>
            <Standard {...props} key={verb} schema={schema} />
          </Label>
        </IsNew>
      )}
    </div>
  );
}

/** It shows the keys that are written, and those that are usual. The others can be added from a list. */
function Keys({ properties, schema: given, formData, fieldPathId }: ObjectFieldTemplateProps) {
  const [schema, data, around] = [given as Schema, (formData ?? {}) as Fields, useContext(Surroundings)];
  const [[added, setAdded], outer, isNew] = [useState<string[]>([]), useContext(Label), useContext(IsNew)];
  const [key, value] = properties;
  if (schema.widget === "entry") {
    return (
      <div className="entry">
        <IsNew value={!data.key}>
          <Label value={`${outer} key`}>{key?.content}</Label>
        </IsNew>
        <IsNew value={false}>{value?.content}</IsNew>
      </div>
    );
  }
  const isShown = (name: string) =>
    data[name] !== undefined || added.includes(name) || schema.properties?.[name]?.isShown;
  const others = properties.filter(({ name }) => !isShown(name)).map(({ name }) => name);
  const shown = properties.filter(({ name }) => isShown(name));
  // What a transition does comes before where it goes, so only an action has its main key first.
  const main =
    fieldPathId.path.length && (VERB in data || (shown.length === 1 && schema.main !== "to"))
      ? schema.main
      : "";
  const aboutOf = (name: string) => schema.properties?.[name]?.description?.replaceAll("`", "");
  const rows = [...shown.filter((it) => it.name === main), ...shown.filter((it) => it.name !== main)].map(
    ({ name, content }, at) => (
      <Row
        key={name}
        name={name === main ? "" : name}
        about={aboutOf(name)}
        schema={schema.properties?.[name]}
      >
        <IsNew value={name === added.at(-1) || (isNew && !at)}>
          <Label value={name === main ? outer : name}>{content}</Label>
        </IsNew>
      </Row>
    ),
  );
  return (
    <Surroundings value={around && { ...around, siblings: data }}>
      <div className={fieldPathId.path.length ? "keys inner" : "keys"}>
        <div>{rows}</div>
        {others.length > 0 && (
          <select
            className="more"
            title="Add a key"
            aria-label={`More keys${outer && ` of ${outer}`}`}
            value=""
            onChange={(event) => setAdded([...added, event.target.value])}
          >
            <option value="">{fieldPathId.path.length ? "…" : "Add a key…"}</option>
            {others.map((name) => (
              <option key={name} value={name}>
                {[
                  name,
                  aboutOf(name)?.replace(/^(.{1,70})\s.+$/s, (all, start: string) =>
                    all.length > 80 ? `${start}…` : all,
                  ),
                ]
                  .filter(Boolean)
                  .join(" – ")}
              </option>
            ))}
          </select>
        )}
      </div>
    </Surroundings>
  );
}

function Row({
  name,
  about,
  schema,
  children,
}: {
  name: string;
  about?: string;
  schema?: Schema;
  children: ReactNode;
}) {
  const isWide = schema?.type === "object" || schema?.items?.type === "object";
  return (
    <div className={`row ${isWide || !name ? "wide" : ""}`} role="group" aria-label={name || undefined}>
      {name && (
        <span className="key" title={about}>
          {name}
        </span>
      )}
      <div className="value">{children}</div>
    </div>
  );
}

function List({ items, onAddClick, schema, fieldPathId, formData }: ArrayFieldTemplateProps) {
  const [label, item, isNew] = [useContext(Label), (schema as Schema).items, useContext(IsNew)];
  const [wasAdded, setWasAdded] = useState(false);
  const noun =
    item?.widget === "action" ? "action" : item?.properties?.history ? "branch" : (NOUNS[label] ?? "");
  const add = (event: Parameters<typeof onAddClick>[0]) => {
    setWasAdded(true);
    onAddClick(event);
  };
  return (
    <div
      className={`list ${item?.type === "string" ? "of-words" : ""}`}
      data-path={fieldPathId.path.join(" ")}
    >
      <IsNew value={wasAdded || (isNew && (formData as unknown[]).length === 1)}>{items}</IsNew>
      <IconButton icon={Plus} className="add" label={`Add ${noun && `${noun} `}to ${label}`} onClick={add}>
        {noun || undefined}
      </IconButton>
    </div>
  );
}

function Item({ children, buttonsProps: it, schema }: ArrayFieldItemTemplateProps) {
  return (
    <div className="item">
      <div className="value">{children}</div>
      <div className="tools">
        {schema.type !== "string" && it.hasMoveUp && (
          <IconButton icon={ArrowUp} label="Move up" onClick={it.onMoveUpItem} />
        )}
        {schema.type !== "string" && it.hasMoveDown && (
          <IconButton icon={ArrowDown} label="Move down" onClick={it.onMoveDownItem} />
        )}
        <IconButton icon={X} label="Remove" onClick={it.onRemoveItem} />
      </div>
    </div>
  );
}

const FIELDS = { SchemaField: AnyField };
const TEMPLATES = {
  FieldTemplate: ({ children }: FieldTemplateProps) => children,
  ObjectFieldTemplate: Keys,
  ArrayFieldTemplate: List,
  ArrayFieldItemTemplate: Item,
};
