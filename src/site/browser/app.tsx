import type { VNode } from 'preact';
import type { PageData } from '../page-data.ts';
import { Header } from './header.tsx';
import { useAddress, useArrival, useFound } from './navigation.ts';
import { makePage, PageContext } from './page.ts';
import { SourceDialog } from './parts/source.tsx';
import { chooseView } from './views/views.tsx';

export function App({ data }: { data: PageData }): VNode {
  const address = useAddress();
  const view = chooseView(data, address);
  const place = [address.view, view.title].join();
  useArrival(place, `${view.title} · ${data.title}`);
  useFound(address.find);
  return (
    <PageContext.Provider value={makePage(data, address)}>
      <button type="button" class="skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip to the view
      </button>
      <Header current={view.tab} />
      <main key={place} tabIndex={-1}>
        {view.content}
      </main>
      <SourceDialog />
    </PageContext.Provider>
  );
}
