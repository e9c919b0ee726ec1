# Written by seed_text.py with seed 1.
import textwrap
textwrap.wrap('', 12, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> []
textwrap.dedent('aa\n    \n      \n')
#> 'aa\n\n\n'
textwrap.dedent('a\n  \t\naa ')
#> 'a\n\naa '
textwrap.wrap('    x1de-ax1--\ncomprimento', 15, replace_whitespace=False, fix_sentence_endings=True, placeholder='…')
#> ['    x1de-ax1--', 'comprimento']
textwrap.wrap('', 12, break_long_words=False, replace_whitespace=False)
#> []
textwrap.wrap('x1   aaçãoa-.de', 13, initial_indent='* ', expand_tabs=False, placeholder=' ...')
#> ['* x1', 'aaçãoa-.de']
textwrap.wrap('\t\xa0 ', 7, placeholder=' ...')
#> [' \xa0']
textwrap.dedent('\n  \n  \n  \n   \n\n  ')
#> '\n\n\n\n\n\n'
textwrap.wrap('\t', 5, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, placeholder=' ...')
#> ['\t']
textwrap.wrap(' --a- .\tação- ', 16, drop_whitespace=False, expand_tabs=False, max_lines=2, placeholder=' ...')
#> [' --a- . ação- ']
textwrap.wrap('\xa0.-..   ação-a--  ', 14, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['\xa0.-..   ', 'ação-a--  ']
textwrap.wrap('\n\xa0.de\t.\xa0x1\xa0', 11, subsequent_indent='  ')
#> [' \xa0.de', '  .\xa0x1\xa0']
textwrap.wrap('de -comprimentox1açãocomprimento--\n\xa0dede', 13, break_on_hyphens=False, drop_whitespace=False)
#> ['de -comprimen', 'tox1açãocompr', 'imento-- ', '\xa0dede']
textwrap.dedent('\ta\n  \n\n\t  ')
#> 'a\n\n\n'
textwrap.wrap('ação--açãoação\t-.  de-a ', 13, break_long_words=False, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False)
#> ['ação--açãoação', '-.  de-a']
textwrap.wrap('    ', 9, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, placeholder=' ...')
#> ['    ']
textwrap.wrap('\nde  \n -comprimento comprimentoaaçãocomprimento\n\xa0\t', 11, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False)
#> ['\nde  \n ', '  -comprimento', '   ', '  comprimentoaaçãocomprimento', '  \n\xa0\t']
textwrap.wrap('\n- \t.  comprimentode\xa0ação.--a', 15, initial_indent='* ', break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['*  -  .  compri', 'mentode\xa0ação.--', 'a']
textwrap.wrap('aa de\t x1comprimento', 9, break_long_words=False, placeholder='…')
#> ['aa de', 'x1comprimento']
textwrap.wrap('-ação --\xa0 .', 7, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, fix_sentence_endings=True)
#> ['* -ação', ' --\xa0 .']
textwrap.wrap('.comprimento\xa0--\xa0\xa0', 15, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False)
#> ['.comprimento\xa0--', '\xa0\xa0']
textwrap.dedent('')
#> ''
textwrap.wrap('', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> []
textwrap.wrap('     -adecomprimentocomprimento.', 12)
#> ['     -adecom', 'primentocomp', 'rimento.']
textwrap.wrap('\tcomprimento\n\xa0-', 8, initial_indent='* ')
#> ['*   comp', 'rimento', '\xa0-']
textwrap.wrap('\n', 9)
#> []
textwrap.dedent('     \n\t')
#> '\n'
textwrap.wrap('ação-- \xa0\tcomprimentocomprimentox1', 12, initial_indent='* ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['* ação-- \xa0', 'comprimentocomprimentox1']
textwrap.wrap('  \xa0  comprimentoação    .', 11, subsequent_indent='  ', placeholder=' ...')
#> ['  \xa0  compri', '  mentoação', '  .']
textwrap.wrap('--a decomprimento--\nx1\t', 7, initial_indent='* ', fix_sentence_endings=True, max_lines=1)
#> ['* [...]']
textwrap.dedent('\n\t\n ')
#> '\n\n'
textwrap.wrap('ação  decomprimentoação-\n comprimentode a  ', 12, fix_sentence_endings=True, placeholder=' ...')
#> ['ação  decomp', 'rimentoação-', 'comprimentod', 'e a']
textwrap.wrap('  --\ncomprimentode-\tde\tacomprimento comprimento. .', 5, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('  -\xa0-- --', 9, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, expand_tabs=False)
#> ['  -\xa0-- --']
textwrap.wrap('ação', 7, expand_tabs=False, max_lines=2, placeholder=' ...')
#> ['ação']
textwrap.wrap('-- .  x1de', 6, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['-- .', '  x1de']
textwrap.wrap('', 5, break_on_hyphens=False, fix_sentence_endings=True)
#> []
textwrap.wrap('\n  \n\n---a .\t a', 4, initial_indent='* ', expand_tabs=False, max_lines=1)
#> ValueError: placeholder too large for max width
textwrap.wrap('\n-- -\n  -.comprimento-', 5, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('a\xa0comprimento  dex1a', 8, break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['a\xa0compri', 'mento', 'dex1a']
textwrap.wrap('\xa0    -\xa0de-', 8, initial_indent='* ', subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['* \xa0', '  -\xa0de-']
textwrap.dedent('')
#> ''
textwrap.wrap('\xa0comprimento--\t ', 14, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['\xa0comprimento--']
textwrap.wrap('', 12, break_on_hyphens=False)
#> []
textwrap.wrap(' de    .açãocomprimento--\xa0\ncomprimento\nação -', 8, break_on_hyphens=False, replace_whitespace=False, max_lines=2)
#> [' de    .', '[...]']
textwrap.wrap('.-  ação\t--    ', 12, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False)
#> ['.-  ação\t--']
textwrap.wrap('--x1a   \t .\t.', 13, break_on_hyphens=False)
#> ['--x1a', '.      .']
textwrap.dedent('  \n')
#> '\n'
textwrap.dedent('    \n  \n  a a\n  \t\n  ')
#> '\n\na a\n\n'
textwrap.dedent(' \n   \n   ')
#> '\n\n'
textwrap.dedent('  \t    \t   \n\t\t\n\n')
#> '\n\n\n'
textwrap.wrap('x1\xa0\nx1  ', 12, fix_sentence_endings=True, placeholder=' ...')
#> ['x1\xa0 x1']
textwrap.dedent(' \n  \n  \n\n    ')
#> '\n\n\n\n'
textwrap.dedent('\n  \n  \n\n\t\n  \n  \na')
#> '\n\n\n\n\n\n\na'
textwrap.wrap('\t-\xa0 \t  \nx1x1', 11, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.dedent('aa\n   a')
#> 'aa\n   a'
textwrap.wrap('a-açãocomprimento ação  ', 4, fix_sentence_endings=True, placeholder='…')
#> ['a-', 'ação', 'comp', 'rime', 'nto', 'ação']
textwrap.wrap('  \n\n-\n\xa0x1\xa0.\t.', 10, initial_indent='* ', fix_sentence_endings=True, max_lines=2)
#> ['*     -', '\xa0x1\xa0.   .']
textwrap.wrap('- aa-de\t-dex1x1 ', 15, initial_indent='* ', break_long_words=False, fix_sentence_endings=True, placeholder=' ...')
#> ['* - aa-de', '-dex1x1']
textwrap.wrap(' comprimento .comprimento ', 16, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['*  comprimento ', '.comprimento ']
textwrap.wrap('.  \n a --açãodeação', 13, initial_indent='* ', break_on_hyphens=False, max_lines=1, placeholder='…')
#> ['* .    a…']
textwrap.wrap('\n comprimento\xa0 \n   .', 3, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['  c', 'omp', 'rim', 'ent', 'o\xa0 ', '   ', ' .']
textwrap.wrap(' \xa0\n - -x1', 11, initial_indent='* ', break_long_words=False, break_on_hyphens=False, expand_tabs=False)
#> ['*  \xa0  - -x1']
textwrap.wrap('  \tação\t--.-  comprimento', 14, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['*   \tação\t--.-', '  comprimento']
textwrap.wrap('  .a   --  ', 15, expand_tabs=False, placeholder='…')
#> ['  .a   --']
textwrap.dedent('\taa \n  ')
#> 'aa \n'
textwrap.wrap('a --- \xa0--    comprimentoa\tação-- ', 6, subsequent_indent='  ', expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('comprimentox1a    ação    .\ta', 16, replace_whitespace=False, expand_tabs=False, max_lines=2, placeholder=' ...')
#> ['comprimentox1a', 'ação    .\ta']
textwrap.wrap(' .  ação-aação\xa0\ncomprimento\n', 3, initial_indent='* ', replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['* .', 'açã', 'o-a', 'açã', 'o\xa0\n', 'com', 'pri', 'men', 'to']
textwrap.wrap('', 14, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True, placeholder='…')
#> []
textwrap.wrap('x1--ação.-- comprimento   de--\na  ', 3, subsequent_indent='  ', replace_whitespace=False, placeholder='…')
#> ['x1', '  -', '  -', '  a', '  ç', '  ã', '  o', '  .', '  -', '  -', '  c', '  o', '  m', '  p', '  r', '  i', '  m', '  e', '  n', '  t', '  o', '  d', '  e', '  -', '  -', '  a']
textwrap.dedent('')
#> ''
textwrap.wrap(' ação\xa0açãoaçãodecomprimento\nde.  - ', 11, subsequent_indent='  ', break_on_hyphens=False, fix_sentence_endings=True, max_lines=2)
#> [' ação\xa0açãoa', '  [...]']
textwrap.wrap('--\t   ', 14, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['--']
textwrap.wrap('\xa0dea \ncomprimento\nax1ação  ', 4, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True)
#> ['* \xa0d', '  ea', '    ', '  co', '  mp', '  ri', '  me', '  nt', '  o ', '  ax', '  1a', '  çã', '  o', '    ']
textwrap.wrap('\t---\t\xa0a  ', 16, initial_indent='* ', drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['*         ---', '     \xa0a  ']
textwrap.wrap(' --\n.', 7, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, max_lines=2, placeholder='…')
#> [' -- .']
textwrap.dedent(' ')
#> ''
textwrap.wrap('ação  comprimento\xa0  a\xa0-', 9, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.wrap('- a-  \nação  x1', 9, drop_whitespace=False, fix_sentence_endings=True, placeholder='…')
#> ['- a-   ', 'ação  x1']
textwrap.wrap(' .\xa0--', 10, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False)
#> ['*  .\xa0--']
textwrap.wrap('ação.açãocomprimento-- x1  \n   dex1', 15, subsequent_indent='  ', break_long_words=False, expand_tabs=False, max_lines=2)
#> ['ação.açãocomprimento--', '  x1      dex1']
textwrap.dedent('a\n\n  a\t ')
#> 'a\n\n  a\t '
textwrap.wrap('de\t\xa0ax1-\xa0de\nx1', 4, initial_indent='* ', subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False)
#> ['* de', '  \xa0ax1-\xa0de', '  x1']
textwrap.wrap('\xa0 --ação    ', 7, initial_indent='* ', subsequent_indent='  ', placeholder=' ...')
#> ['* \xa0 --a', '  ção']
textwrap.wrap(' comprimento \xa0 ax1ação', 16, break_long_words=False, break_on_hyphens=False, max_lines=1, placeholder=' ...')
#> [' comprimento ...']
textwrap.wrap('---', 13, subsequent_indent='  ', break_long_words=False, replace_whitespace=False)
#> ['---']
textwrap.dedent('\n')
#> '\n'
textwrap.wrap('', 15, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> []
textwrap.wrap('\n deação    comprimento--a\n ', 10, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.wrap('-ação', 15, fix_sentence_endings=True)
#> ['-ação']
textwrap.wrap('  .comprimentocomprimentoa\n\t', 12, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, max_lines=1)
#> ['[...]']
textwrap.wrap('-\n- - \xa0 ', 4, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['-\n-', '  -']
textwrap.wrap('x1- decomprimento \t comprimento-\xa0comprimento', 7, placeholder='…')
#> ['x1- dec', 'omprime', 'nto', 'comprim', 'ento-', '\xa0compri', 'mento']
textwrap.wrap('-- -comprimentocomprimento dea-a', 14, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False)
#> ['-- -compriment', '  ocomprimento', '  dea-a']
textwrap.wrap('\n\n- deação\taçãoação--de', 16, expand_tabs=False, placeholder=' ...')
#> ['  - deação', 'açãoação--de']
textwrap.wrap('x1', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=1, placeholder='…')
#> ['* x1']
textwrap.dedent('  \n ')
#> '\n'
textwrap.dedent('\n  ')
#> '\n'
textwrap.wrap('   \nação   comprimento\n\xa0\xa0de\t ', 9, break_long_words=False, break_on_hyphens=False, max_lines=1)
#> ['[...]']
textwrap.wrap('.  ', 12, initial_indent='* ', replace_whitespace=False, max_lines=2)
#> ['* .']
textwrap.wrap('  a- a', 3, break_on_hyphens=False, replace_whitespace=False)
#> ['a-', 'a']
textwrap.wrap('---- -x1comprimento-comprimento ação', 8, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, max_lines=1, placeholder=' ...')
#> ['---- ...']
textwrap.wrap('\xa0   comprimento \tação\n-   ', 5, break_long_words=False, break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.dedent('a\n  \n  a\n   \n   \n  ')
#> 'a\n\n  a\n\n\n'
textwrap.wrap('\n--\n\tx1comprimento -', 13, subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, max_lines=2)
#> ['\n-- [...]']
textwrap.wrap('  \tx1  comprimento-ade--\tdeação\t\n-.', 8, replace_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['x1 [...]']
textwrap.wrap('x1-\xa0 acomprimento-\t\t', 11, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, fix_sentence_endings=True)
#> ['x1-\xa0 ', '  acomprimento-', '                ']
textwrap.wrap('  \xa0  a-\t-  \t', 9, break_long_words=False, expand_tabs=False)
#> ['  \xa0  a- -']
textwrap.wrap('--ação \tcomprimento--comprimento\ncomprimentoaçãode.', 3, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['* --ação', '  ', 'comprimento--comprimento', '\n', 'comprimentoaçãode.']
textwrap.wrap('\n-  ação ', 14, break_long_words=False, drop_whitespace=False, max_lines=1)
#> [' -  ação ']
textwrap.wrap(' ação', 11, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=1, placeholder='…')
#> [' ação']
textwrap.wrap('\nx1--comprimentocomprimento--\xa0a', 5, subsequent_indent='  ', drop_whitespace=False, placeholder=' ...')
#> [' x1--', '  com', '  pri', '  men', '  toc', '  omp', '  rim', '  ent', '  o--', '  \xa0a']
textwrap.wrap(' \t  ', 8, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> []
textwrap.wrap('', 4, initial_indent='* ', break_on_hyphens=False, expand_tabs=False, max_lines=2, placeholder='…')
#> []
textwrap.wrap('-', 5, initial_indent='* ', placeholder='…')
#> ['* -']
textwrap.wrap('.acomprimento comprimentoaçãoa\xa0---de-', 5, initial_indent='* ', subsequent_indent='  ', expand_tabs=False, fix_sentence_endings=True)
#> ['* .ac', '  omp', '  rim', '  ent', '  o c', '  omp', '  rim', '  ent', '  oaç', '  ãoa', '  \xa0--', '  -de', '  -']
textwrap.wrap('\xa0 comprimentoação--\xa0-  ', 4, initial_indent='* ', expand_tabs=False, fix_sentence_endings=True)
#> ['* \xa0 ', 'comp', 'rime', 'ntoa', 'ção-', '-\xa0-']
textwrap.wrap(' ', 10, subsequent_indent='  ')
#> []
textwrap.wrap('x1--aa', 6, subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True, placeholder='…')
#> ['x1--aa']
textwrap.wrap('\n-ação--- -\xa0aa\n.açãoação', 5, subsequent_indent='  ', break_long_words=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('x1', 15, replace_whitespace=False, expand_tabs=False)
#> ['x1']
textwrap.wrap('\xa0comprimento\xa0 .a ação', 11, initial_indent='* ', break_long_words=False, replace_whitespace=False)
#> ['* \xa0comprimento\xa0', '.a ação']
textwrap.wrap('\tde-  -\n-', 15, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, fix_sentence_endings=True)
#> ['*         de-', '  -\n-']
textwrap.wrap(' \xa0\n-\tx1  -', 14, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> [' \xa0\n-       x1', '  -']
textwrap.dedent('a\n\n  \n      a ')
#> 'a\n\n\n      a '
textwrap.wrap('\t.', 6, initial_indent='* ', fix_sentence_endings=True)
#> ['* .']
textwrap.wrap('  -', 13, break_on_hyphens=False, drop_whitespace=False, placeholder='…')
#> ['  -']
textwrap.wrap('a  - ', 13, initial_indent='* ', break_on_hyphens=False, expand_tabs=False, max_lines=2)
#> ['* a  -']
textwrap.wrap('comprimento\t-', 16, initial_indent='* ', subsequent_indent='  ', break_long_words=False, drop_whitespace=False)
#> ['* comprimento', '       -']
textwrap.wrap('--\xa0', 5, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, placeholder='…')
#> ['* --\xa0']
textwrap.wrap('  \xa0\n- \n', 12, initial_indent='* ', expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['*   \xa0 -']
textwrap.wrap('--', 7, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, expand_tabs=False, placeholder=' ...')
#> ['--']
textwrap.wrap('-comprimento', 7, replace_whitespace=False, fix_sentence_endings=True, max_lines=2)
#> ['-compri', 'mento']
textwrap.wrap('\t', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, drop_whitespace=False, expand_tabs=False)
#> ['*  ']
textwrap.wrap('  a\nde', 3, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['  a', '\nde']
textwrap.wrap('  comprimentoade   -ação\ta ', 14, break_long_words=False)
#> ['comprimentoade', '-ação        a']
textwrap.wrap('x1comprimento--\t\nx1de\xa0-x1', 15, break_long_words=False, drop_whitespace=False, expand_tabs=False, max_lines=2, placeholder='…')
#> ['x1comprimento--', '  x1de\xa0-x1']
textwrap.wrap('   x1 ', 12, break_on_hyphens=False, fix_sentence_endings=True, max_lines=1)
#> ['   x1']
textwrap.dedent('a\n  \n      ')
#> 'a\n\n'
textwrap.wrap('de\n  - x1x1  \t\ncomprimento\nacomprimento', 11, subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['de [...]']
textwrap.wrap('a  açãoa\t', 13, break_on_hyphens=False, fix_sentence_endings=True)
#> ['a  açãoa']
textwrap.wrap('.açãoação\tação   comprimentoação--.dex1a', 14, initial_indent='* ', break_long_words=False, replace_whitespace=False)
#> ['* .açãoação', 'ação', 'comprimentoação--.dex1a']
textwrap.wrap('\xa0ação\xa0 ---a---.ação  ', 11, initial_indent='* ', drop_whitespace=False, expand_tabs=False, max_lines=1)
#> ['* [...]']
textwrap.dedent('\n  a\n  \n\n  ')
#> '\na\n\n\n'
textwrap.wrap('\n- ação ação-\n\t\n --comprimento ', 10, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['\n- ação ', '  ação-', '  \n        \n ', '  --comprimento', '   ']
textwrap.wrap('  --dede\t ação', 14, initial_indent='* ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False)
#> ['*   --dede', 'ação']
textwrap.wrap('\tação\n-x1.-\xa0', 7, fix_sentence_endings=True)
#> [' ação', '-x1.-\xa0']
textwrap.wrap(' --- .  \taçãoaa  -', 3, subsequent_indent='  ', break_long_words=False, drop_whitespace=False, fix_sentence_endings=True)
#> [' ', '  ---', '   ', '  .', '            ', '  açãoaa', '    ', '  -']
textwrap.wrap('  -comprimento\n  .----  ', 14, initial_indent='* ', break_long_words=False, replace_whitespace=False, max_lines=1, placeholder='…')
#> ['* …']
textwrap.wrap('comprimento.x1comprimento', 7, expand_tabs=False, fix_sentence_endings=True)
#> ['comprim', 'ento.x1', 'comprim', 'ento']
textwrap.wrap('deaçãox1  x1 comprimento.-', 7, break_long_words=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['deaçãox1', '  x1 ', 'comprimento.-']
textwrap.wrap('de   dea\xa0-comprimento\tação.\xa0 ', 4, subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap(' \xa0\n  x1   -\tação x1 \xa0', 3, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, max_lines=1)
#> ValueError: placeholder too large for max width
textwrap.wrap('   x1\xa0 ', 3, break_on_hyphens=False)
#> ['x1\xa0']
textwrap.wrap(' .comprimento', 8, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, placeholder=' ...')
#> [' .compri', '  mento']
textwrap.wrap('comprimento--   x1 x1aação -..comprimento \t', 3, drop_whitespace=False, fix_sentence_endings=True)
#> ['com', 'pri', 'men', 'to-', '-', '   ', 'x1 ', 'x1a', 'açã', 'o -', '..c', 'omp', 'rim', 'ent', 'o  ', '   ', '  ']
textwrap.wrap('', 4, drop_whitespace=False, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('x1 --', 16, break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False)
#> ['x1 --']
textwrap.wrap('\n--a-ação', 9, initial_indent='* ', subsequent_indent='  ', break_long_words=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2, placeholder=' ...')
#> ['* --a-ação']
textwrap.dedent('\t\t\n  \n')
#> '\n\n'
textwrap.wrap('x1 \t ação ação  \n', 7, initial_indent='* ', replace_whitespace=False, max_lines=1, placeholder=' ...')
#> ['* ...']
textwrap.wrap('-a     \xa0 comprimento-x1--x1', 7, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, max_lines=1)
#> ['* [...]']
textwrap.wrap('  comprimento', 10, initial_indent='* ', break_long_words=False, drop_whitespace=False, expand_tabs=False, max_lines=2)
#> ['* [...]']
textwrap.wrap('  dedeação', 13, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, placeholder=' ...')
#> ['  dedeação']
textwrap.dedent('\n\n\n  ')
#> '\n\n\n'
textwrap.wrap('-x1\t x1-\xa0\xa0\t\n---  -a-', 14, break_long_words=False, drop_whitespace=False, placeholder='…')
#> ['-x1      x1-\xa0\xa0', '   ---  -a-']
textwrap.wrap('--ação a  ação\n\t. ', 10, break_long_words=False, break_on_hyphens=False, expand_tabs=False, placeholder=' ...')
#> ['--ação a', 'ação  .']
textwrap.wrap('de \n-  -comprimentocomprimento', 6, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, expand_tabs=False, placeholder='…')
#> ['* de \n', '  -  -', '  comp', '  rime', '  ntoc', '  ompr', '  imen', '  to']
textwrap.wrap('', 6, initial_indent='* ', subsequent_indent='  ', break_long_words=False, expand_tabs=False)
#> []
textwrap.wrap('-   . -\t\xa0..- ', 6, drop_whitespace=False, expand_tabs=False)
#> ['-   . ', '- \xa0..-', ' ']
textwrap.wrap('comprimentoação\t comprimento  \xa0de--', 6, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False)
#> ['compri', '  ment', '  oaçã', '  o  c', '  ompr', '  imen', '  to  ', '  \xa0de-', '  -']
textwrap.wrap('  a-x1\t\t.', 10, break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, max_lines=2)
#> ['  a-x1', '.']
textwrap.wrap(' comprimento\xa0\nde', 4, initial_indent='* ', subsequent_indent='  ', break_long_words=False, fix_sentence_endings=True, placeholder='…')
#> ['* comprimento\xa0', '  de']
textwrap.wrap('    \t ', 4, initial_indent='* ', fix_sentence_endings=True, placeholder='…')
#> []
textwrap.wrap('  ', 13, subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['  ']
textwrap.wrap('\t\t-comprimento.decomprimento  comprimentodecomprimento', 8)
#> ['        ', '-comprim', 'ento.dec', 'omprimen', 'to  comp', 'rimentod', 'ecomprim', 'ento']
textwrap.wrap('   .-----ação', 16, initial_indent='* ', break_long_words=False, placeholder='…')
#> ['*    .-----ação']
textwrap.wrap('-comprimentox1    \xa0  \t', 12, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, placeholder='…')
#> ['-comprimento', '  x1    \xa0']
textwrap.dedent('\na  \n  \t  \t a\n   \t')
#> '\na  \n  \t  \t a\n'
textwrap.dedent('  \n\n ')
#> '\n\n'
textwrap.wrap('\xa0 ..comprimentoa\t \n\xa0 -  - ', 7, break_long_words=False, fix_sentence_endings=True, placeholder=' ...')
#> ['\xa0', '..comprimentoa', '\xa0 -  -']
textwrap.wrap('----comprimento---ação a', 5, initial_indent='* ')
#> ['* ---', '-comp', 'rimen', 'to---', 'ação', 'a']
textwrap.wrap('.-a-.comprimentoa', 10, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False)
#> ['.-a-.comprimentoa']
textwrap.wrap('--x1a\n--ação\t-', 3, initial_indent='* ', drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1, placeholder=' ...')
#> ValueError: placeholder too large for max width
textwrap.wrap('--\t ação \n--.-  \xa0a', 10, initial_indent='* ', break_long_words=False, expand_tabs=False, fix_sentence_endings=True)
#> ['* --  ação', '--.-  \xa0a']
textwrap.dedent('  \n\n  \n\n')
#> '\n\n\n\n'
textwrap.dedent('\ta')
#> 'a'
textwrap.wrap(' a \xa0-comprimento\t - .  ', 14, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, max_lines=2, placeholder='…')
#> ['*  a \xa0-comprim', '  ento  - .']
textwrap.wrap('ação \n--\n-.\n ', 11, initial_indent='* ', subsequent_indent='  ', expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ['* ação  --', '  -.']
textwrap.wrap('a. \t--de---comprimento.', 16, initial_indent='* ', break_long_words=False, replace_whitespace=False, expand_tabs=False, placeholder=' ...')
#> ['* a. \t--de---', 'comprimento.']
textwrap.wrap('\t--\xa0x1  ', 9, break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, placeholder=' ...')
#> ['--\xa0x1']
textwrap.wrap('x1', 16, fix_sentence_endings=True, max_lines=2, placeholder=' ...')
#> ['x1']
textwrap.dedent('\n a\t')
#> '\na\t'
textwrap.wrap('   . \xa0 \n-\xa0-.de  ', 6, initial_indent='* ', replace_whitespace=False, fix_sentence_endings=True, placeholder=' ...')
#> ['*    .', '\xa0', '-\xa0-.de']
textwrap.wrap('de\n.a \t--', 12, initial_indent='* ', break_long_words=False, placeholder=' ...')
#> ['* de .a', '--']
textwrap.wrap('ação  -comprimentocomprimento-a\xa0a\n--', 7, initial_indent='* ', subsequent_indent='  ', break_long_words=False, replace_whitespace=False, expand_tabs=False)
#> ['* ação', '  -comprimentocomprimento-a\xa0a', '  --']
textwrap.wrap('aação\xa0\nde', 14, subsequent_indent='  ', break_long_words=False, max_lines=1)
#> ['aação\xa0 de']
textwrap.wrap('ação\t\t -ação\t  .\n', 6, break_long_words=False, max_lines=2, placeholder=' ...')
#> ['ação', '...']
textwrap.wrap('- ', 10, initial_indent='* ', drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder=' ...')
#> ['* - ']
textwrap.wrap(' comprimento-    --  -- .-- ', 5, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2, placeholder='…')
#> ['…']
textwrap.dedent('\n   \n\n  a  ')
#> '\n\n\na  '
textwrap.dedent('\t\t   \n\n  a\t\na\n')
#> '\n\n  a\t\na\n'
textwrap.wrap('\n\t   \xa0 ', 14, initial_indent='* ', break_long_words=False, break_on_hyphens=False, drop_whitespace=False, fix_sentence_endings=True)
#> ['*             ', '\xa0 ']
textwrap.wrap('--\xa0\ta.comprimento\n.\xa0x1comprimento-\n  ', 6, subsequent_indent='  ', break_long_words=False, drop_whitespace=False)
#> ['--\xa0', '       ', '  a.comprimento', '   ', '  .\xa0x1comprimento-', '     ']
textwrap.wrap('comprimento-.x1a.\n', 12, initial_indent='* ')
#> ['* compriment', 'o-.x1a.']
textwrap.wrap('açãode--a\t--', 4, initial_indent='* ', fix_sentence_endings=True)
#> ['* aç', 'ãode', '--a', '--']
textwrap.wrap('-comprimento acomprimentoa - ', 13, subsequent_indent='  ', break_on_hyphens=False)
#> ['-comprimento', '  acompriment', '  oa -']
textwrap.wrap('-- \t', 5, drop_whitespace=False, expand_tabs=False)
#> ['--  ']
textwrap.dedent('\taa     ')
#> 'aa     '
textwrap.wrap(' .-comprimentox1', 16, expand_tabs=False, max_lines=1)
#> [' .-comprimentox1']
textwrap.wrap('    --  - açãoação  ', 13, break_long_words=False, break_on_hyphens=False, fix_sentence_endings=True, placeholder=' ...')
#> ['    --  -', 'açãoação']
textwrap.wrap('-', 10, expand_tabs=False, max_lines=2)
#> ['-']
textwrap.wrap('-comprimentocomprimento. comprimento\ncomprimento  de  -', 12, subsequent_indent='  ')
#> ['-comprimento', '  compriment', '  o. comprim', '  ento compr', '  imento  de', '  -']
textwrap.wrap('   -.\n', 16, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['*    -.']
textwrap.wrap('dea --- x1\xa0\xa0  \xa0comprimento  \xa0\xa0', 13, initial_indent='* ', subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, placeholder=' ...')
#> ['* dea --- ', '  x1\xa0\xa0  \xa0comp', '  rimento  \xa0\xa0']
textwrap.wrap('comprimento ação\n\ncomprimento- ', 9, break_long_words=False, break_on_hyphens=False, max_lines=2)
#> ['comprimento', '[...]']
textwrap.wrap('x1a-', 12, initial_indent='* ', break_on_hyphens=False)
#> ['* x1a-']
textwrap.dedent('a   \na   \n  \n  ')
#> 'a   \na   \n\n'
textwrap.wrap('-de', 14, subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False)
#> ['-de']
textwrap.dedent('\n  \n  \t  a')
#> '\n\na'
textwrap.wrap('comprimento.\n  x1 -  ação ', 16, initial_indent='* ', replace_whitespace=False, expand_tabs=False)
#> ['* comprimento.', 'x1 -  ação']
textwrap.dedent('\t\t\n    \n      a  \ta  ')
#> '\n\na  \ta  '
textwrap.wrap('comprimento-  \t-- .', 5, subsequent_indent='  ', break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['compr', '  ime', '  nto', '  -', '  --', '  .']
textwrap.wrap('x1     -- -\xa0de .x1-x1', 10, expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> ['x1     --', '-\xa0de [...]']
textwrap.wrap('\t\t\tação--de-de  \xa0 x1', 9, initial_indent='* ', fix_sentence_endings=True)
#> ['*    ação', '--de-de', ' x1']
textwrap.wrap('----x1acomprimentode\tação\n.\tcomprimento\xa0-', 9, subsequent_indent='  ', break_long_words=False, fix_sentence_endings=True)
#> ['----x1acomprimentode', '  ação .', '  comprimento\xa0-']
textwrap.wrap('de-\xa0comprimento- comprimentode dede', 12, drop_whitespace=False, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> ['de- [...]']
textwrap.dedent('')
#> ''
textwrap.wrap('a', 10, subsequent_indent='  ', break_on_hyphens=False, fix_sentence_endings=True)
#> ['a']
textwrap.wrap('ação \n-  -\n', 9, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, placeholder=' ...')
#> ['ação \n-  ', '-\n']
textwrap.wrap('acomprimentoação-comprimentode\ncomprimento  \t  \t ', 11, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True, placeholder='…')
#> ['acompriment', '  oação-com', '  primentod', '  e\ncomprim', '  ento']
textwrap.dedent('\n  ')
#> '\n'
textwrap.wrap('de', 10, break_long_words=False, max_lines=2)
#> ['de']
textwrap.wrap('\xa0\tcomprimento\n\tação.decomprimento', 16, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True, max_lines=1)
#> ['[...]']
textwrap.dedent('   a')
#> 'a'
textwrap.wrap('\tde\xa0-.. ---comprimento\xa0.comprimento\n\xa0', 12, subsequent_indent='  ', drop_whitespace=False)
#> ['        ', '  de\xa0-.. ---', '  compriment', '  o\xa0.comprim', '  ento \xa0']
textwrap.wrap(' \n\xa0de\xa0 ', 13, break_long_words=False)
#> ['  \xa0de\xa0']
textwrap.wrap(' de\n a', 9, initial_indent='* ', fix_sentence_endings=True, max_lines=1)
#> ['*  de  a']
textwrap.wrap('\t-', 6, break_on_hyphens=False, drop_whitespace=False)
#> ['      ', '  -']
textwrap.wrap(' de\ta a- -\xa0- -\xa0-de', 12, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, placeholder='…')
#> [' de     a a-', ' -\xa0- -\xa0-de']
textwrap.dedent(' \n\n  \t\n  a\n')
#> '\n\n\na\n'
textwrap.wrap('', 16, initial_indent='* ', expand_tabs=False)
#> []
textwrap.wrap('comprimento\tcomprimento.-  ', 8, break_on_hyphens=False)
#> ['comprime', 'nto     ', 'comprime', 'nto.-']
textwrap.wrap('-  \xa0', 5, break_long_words=False, break_on_hyphens=False, placeholder=' ...')
#> ['-  ']
textwrap.dedent('  \t   \t\n\t\t\n')
#> '\n\n'
textwrap.wrap('', 11, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> []
textwrap.wrap('\xa0 -', 4, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, placeholder='…')
#> ['* \xa0', '  -']
textwrap.wrap('  - ----comprimentoação.\xa0comprimento. x1', 4, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False, fix_sentence_endings=True)
#> ['  - ', '  --', '  --', '  co', '  mp', '  ri', '  me', '  nt', '  oa', '  çã', '  o.', '  \xa0c', '  om', '  pr', '  im', '  en', '  to', '  .', '  x1']
textwrap.wrap('.\t ----\n\xa0 ', 14, subsequent_indent='  ', break_long_words=False, break_on_hyphens=False, expand_tabs=False, max_lines=1)
#> ['.  ---- \xa0']
textwrap.wrap('comprimento  de\nde x1-açãode \xa0', 14, initial_indent='* ', break_long_words=False, break_on_hyphens=False, replace_whitespace=False, placeholder='…')
#> ['* comprimento', 'de\nde', 'x1-açãode ']
textwrap.wrap('-\t. \t de\t-decomprimento', 14, subsequent_indent='  ', break_on_hyphens=False, placeholder=' ...')
#> ['-       .', '  de     -deco', '  mprimento']
textwrap.wrap('  . \xa0', 13, break_long_words=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False)
#> ['  . \xa0']
textwrap.wrap(' \n . \n.    ---\n', 16, break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, fix_sentence_endings=True)
#> [' \n . \n.    ---\n']
textwrap.wrap('..comprimentox1x1   x1', 3, initial_indent='* ', subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, expand_tabs=False)
#> ['* .', '  .', '  c', '  o', '  m', '  p', '  r', '  i', '  m', '  e', '  n', '  t', '  o', '  x', '  1', '  x', '  1', '   ', '   ', '   ', '  x', '  1']
textwrap.wrap('x1 -x1-a.comprimento.--a', 15, subsequent_indent='  ', break_on_hyphens=False, max_lines=2)
#> ['x1 -x1-a.compri', '  mento.--a']
textwrap.wrap('\xa0-\n\n   comprimento\n\naçãode  ', 10, initial_indent='* ', break_long_words=False, drop_whitespace=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2, placeholder='…')
#> ['* \xa0-…']
textwrap.wrap('-açãocomprimento  a\t a--\n-', 14, initial_indent='* ', subsequent_indent='  ', replace_whitespace=False, placeholder=' ...')
#> ['* -açãocomprim', '  ento  a', '  a--\n-']
textwrap.wrap('-deacomprimento    -  x1comprimento -.a--', 5, max_lines=2)
#> ['-deac', '[...]']
textwrap.wrap('. \t-x1\t- .  .\t\tx1', 9, max_lines=1)
#> ['. [...]']
textwrap.wrap('x1\n\xa0---de.comprimentoação', 10, drop_whitespace=False, expand_tabs=False)
#> ['x1 \xa0---', 'de.comprim', 'entoação']
textwrap.wrap(' .x1de--   \tcomprimento', 10, initial_indent='* ', expand_tabs=False, fix_sentence_endings=True, max_lines=1)
#> ['* [...]']
textwrap.wrap('comprimento-\t\t\xa0 \xa0 x1comprimento', 11, replace_whitespace=False, expand_tabs=False, max_lines=1)
#> ['[...]']
textwrap.wrap('\xa0 --', 13, subsequent_indent='  ', break_long_words=False, replace_whitespace=False, fix_sentence_endings=True)
#> ['\xa0 --']
textwrap.dedent('\n  \n  \t\n     \n  \n  ')
#> '\n\n\n\n\n'
textwrap.wrap('x1   \xa0', 6, initial_indent='* ', break_on_hyphens=False)
#> ['* x1']
textwrap.wrap('-', 3, initial_indent='* ', break_long_words=False, replace_whitespace=False, max_lines=2)
#> ValueError: placeholder too large for max width
textwrap.wrap('.', 12, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, replace_whitespace=False, expand_tabs=False)
#> ['.']
textwrap.dedent('')
#> ''
textwrap.wrap(' de\tde', 15, break_long_words=False, replace_whitespace=False, placeholder='…')
#> [' de     de']
textwrap.wrap('  a', 6, subsequent_indent='  ', fix_sentence_endings=True, placeholder='…')
#> ['  a']
textwrap.wrap(' \naçãoação\t----', 9, subsequent_indent='  ', replace_whitespace=False, placeholder='…')
#> ['açãoação', '  ----']
textwrap.dedent('\n\n   \t  \n')
#> '\n\n\n'
textwrap.wrap('a.comprimento   --\xa0-  x1\n', 4, initial_indent='* ', replace_whitespace=False, expand_tabs=False)
#> ['* a.', 'comp', 'rime', 'nto', '--\xa0-', 'x1']
textwrap.wrap('.a--  açãoa- - \xa0.\xa0comprimento', 8, drop_whitespace=False, replace_whitespace=False)
#> ['.a--  ', 'açãoa- -', ' \xa0.\xa0comp', 'rimento']
textwrap.wrap(' \xa0comprimento.-\xa0-comprimento----\xa0comprimento\t x1ação', 7, replace_whitespace=False)
#> [' \xa0compr', 'imento.', '-\xa0-', 'comprim', 'ento---', '-\xa0compr', 'imento', 'x1ação']
textwrap.wrap(' deaçãox1--x1--x1x1\t\xa0comprimento --', 13, break_long_words=False, break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True)
#> ['deaçãox1--x1--x1x1', '\xa0comprimento', '--']
textwrap.wrap('  \n', 16, max_lines=1, placeholder='…')
#> []
textwrap.dedent('a\n  \naa   ')
#> 'a\n\naa   '
textwrap.dedent('  \t\na  \n')
#> '\na  \n'
textwrap.dedent('  \n   \n  a\t a')
#> '\n\na\t a'
textwrap.dedent('  \t\n  a\t\na\n  \n ')
#> '\n  a\t\na\n\n'
textwrap.dedent('    \n\n\n    ')
#> '\n\n\n'
textwrap.wrap('\t\xa0 \tde ação\t-', 15, break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2, placeholder=' ...')
#> [' \xa0  de ação -']
textwrap.wrap('--a.\t. de- ação   ', 10, initial_indent='* ', fix_sentence_endings=True, max_lines=1, placeholder=' ...')
#> ['* --a. ...']
textwrap.wrap('a.', 9, subsequent_indent='  ', expand_tabs=False)
#> ['a.']
textwrap.wrap(' ', 12, initial_indent='* ', break_on_hyphens=False, expand_tabs=False, fix_sentence_endings=True, max_lines=2)
#> []
textwrap.dedent('\t\n\n  \n\t\t\n   \n  ')
#> '\n\n\n\n\n'
textwrap.wrap(' a-', 3, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, max_lines=1, placeholder=' ...')
#> [' a-']
textwrap.wrap('ação.a-\t', 15, subsequent_indent='  ', drop_whitespace=False, replace_whitespace=False)
#> ['ação.a- ']
textwrap.wrap('\xa0-ação--\nx1comprimentoa\xa0de', 14, break_long_words=False, break_on_hyphens=False)
#> ['\xa0-ação--', 'x1comprimentoa\xa0de']
textwrap.wrap('x1----', 10, subsequent_indent='  ', replace_whitespace=False, expand_tabs=False)
#> ['x1----']
textwrap.wrap('de--comprimento .-de- comprimento \n  --a', 13, subsequent_indent='  ', drop_whitespace=False, fix_sentence_endings=True)
#> ['de--', '  comprimento', '   .-de- ', '  comprimento', '      --a']
textwrap.wrap('', 10)
#> []
textwrap.wrap('', 11, subsequent_indent='  ', break_on_hyphens=False, drop_whitespace=False, fix_sentence_endings=True)
#> []
textwrap.dedent(' \t\n  \n  \n  a\n   ')
#> '\n\n\na\n'
textwrap.wrap('-', 10, break_on_hyphens=False, drop_whitespace=False, placeholder=' ...')
#> ['-']
textwrap.wrap('  .-  a\xa0ação.x1 \n  \n', 15, break_long_words=False, break_on_hyphens=False, drop_whitespace=False, expand_tabs=False, max_lines=2)
#> ['  .-  a\xa0ação.x1', '     ']
textwrap.wrap(' ', 4, replace_whitespace=False)
#> []
textwrap.wrap(' \na   \xa0.', 12, initial_indent='* ', break_on_hyphens=False, replace_whitespace=False, expand_tabs=False, max_lines=2)
#> ['*  \na   \xa0.']
