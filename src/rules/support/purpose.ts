import type { Tool } from '../../model/tool.ts';

const PERSON = '(?:the |a )?(?:user|human|person|developer)';
const ASKS = new RegExp(
  [
    String.raw`(?:ask|prompt|question|quer(?:y|ie)|interview)s? (?:\w+ )?${PERSON}\b`,
    `(?:let|allow|have|invite|wait)s? (?:for )?${PERSON}(?:'s)? (?:to )?(?:choose|pick|select|confirm|approve|review|answer|decide|enter|respond|input)`,
    String.raw`(?:get|request|collect|gather|obtain|solicit|wait)s? (?:for )?(?:\w+ )?(?:input|feedback|confirmation|approval|an answer|a decision|clarification) from ${PERSON}`,
    `(?:get|request|collect|gather|obtain|solicit|wait)s? (?:for )?${PERSON}(?:'s)? (?:input|feedback|confirmation|approval|answer|decision|choice)`,
    String.raw`(?:present|show|display|open)s? .*\b(?:for (?:\w+ )?(?:approval|review|confirmation|feedback)|with comment|${PERSON} to (?:choose|pick|select|confirm|approve|review|answer))`,
  ]
    .map((purpose) => `^${purpose}`)
    .join('|'),
  'i',
);

/** Words that come before what a tool is for. */
const PREAMBLE =
  /^(?:\[[^\]]*\]\s*)?(?:(?:use )?this tool (?:will |is used to |to )?|(?:a )?tool (?:used )?(?:to|that) |use (?:this )?to )?(?:\w+ly )?/i;

/**
 * Whether a tool's description opens by saying that it asks the user. Further on, "ask the user" is an instruction to
 * the model, and says nothing of the tool.
 */
function declaresAsking({ modelDescription = '' }: Tool): boolean {
  const [opening = ''] = modelDescription
    .trim()
    .replace(PREAMBLE, '')
    .split(/[.!?](?:\s|$)/);
  return ASKS.test(opening) && !/\bbefore (?:calling|using|running)\b/i.test(opening);
}

export const withPurpose = (tool: Tool): Tool => (declaresAsking(tool) ? { ...tool, asksByDesign: true } : tool);
