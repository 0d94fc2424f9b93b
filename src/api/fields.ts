import "reflect-metadata";
import { Field, ObjectType, registerEnumType } from "type-graphql";

type TypeOf = () => object;

/** These make a description impossible to leave out. */
export const Always = (type: TypeOf, description: string): PropertyDecorator => Field(type, { description });
export const Maybe = (type: TypeOf, description: string): PropertyDecorator =>
  Field(type, { description, nullable: true });

/** Fields are read straight off what the query layer returns, which calls any that is a function. */
export const Output = (name: string, description: string): ClassDecorator =>
  ObjectType(name, { description, simpleResolvers: true });

export function enumOf(
  name: string,
  description: string,
  values: readonly string[],
  meanings: Record<string, string> = {},
): Record<string, string> {
  const members = Object.fromEntries(values.map((value) => [value, value]));
  registerEnumType(members, {
    name,
    description,
    valuesConfig: Object.fromEntries(
      Object.entries(meanings).map(([value, meaning]) => [value, { description: meaning }]),
    ),
  });
  return members;
}
