import type { VNode } from 'preact';
import type { PageData } from '../../page-data.ts';
import type { Address } from '../address.ts';
import { Gaps } from './gaps.tsx';
import { Limits } from './limits.tsx';
import { Overview } from './overview.tsx';
import { Ownership } from './ownership.tsx';
import { Proposal } from './proposal.tsx';
import { Questions } from './questions.tsx';
import { ScenarioFlow, Scenarios } from './scenarios.tsx';
import { Search } from './search.tsx';
import { ToolFlow } from './tool.tsx';

interface Tab {
  view?: string;
  title: string;
  content: VNode;
}

export interface View {
  /** The title of the tab that it lies under. */
  tab?: string;
  title: string;
  content: VNode;
}

/** A map has only the tabs that it has something to show in. */
export function tabsOf({ scenarios, questions, behaviours, capabilities, proposal }: PageData): Tab[] {
  return [
    { title: 'Tools', content: <Overview /> },
    scenarios.length > 0 && { view: 'scenarios', title: 'Scenarios', content: <Scenarios /> },
    { view: 'gaps', title: 'Gaps', content: <Gaps /> },
    questions.length > 0 && { view: 'questions', title: 'Questions', content: <Questions /> },
    behaviours.length + capabilities.length > 0 && { view: 'ownership', title: 'Ownership', content: <Ownership /> },
    proposal && { view: 'proposal', title: 'Proposal', content: <Proposal proposal={proposal} /> },
    { view: 'limits', title: 'Limits', content: <Limits /> },
  ].filter((tab) => !!tab);
}

const NOT_FOUND: View = {
  title: 'Not in this map',
  content: (
    <div class="sheet">
      <h1>Not in this map</h1>
      <p>The link names something that this map does not have. It may come from an earlier run.</p>
      <p>
        <a href="#view=">See all the tools</a>
      </p>
    </div>
  ),
};

export function chooseView(data: PageData, address: Address): View {
  if (address.view === 'search') return { title: 'Search', content: <Search /> };
  if (address.view === 'tool') {
    const tool = data.tools.find(({ name }) => name === address.tool);
    return tool ? { tab: 'Tools', title: tool.name, content: <ToolFlow tool={tool} /> } : NOT_FOUND;
  }
  if (address.view === 'scenario') {
    const scenario = data.scenarios.find(({ id }) => id === address.scenario);
    if (!scenario) return NOT_FOUND;
    return { tab: 'Scenarios', title: scenario.title, content: <ScenarioFlow scenario={scenario} /> };
  }
  const tab = tabsOf(data).find(({ view }) => view === address.view);
  return tab ? { ...tab, tab: tab.title } : NOT_FOUND;
}
