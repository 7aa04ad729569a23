<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ja_JP">
<context>
    <name></name>
    <message>
        <source>Name it with label=.</source>
        <translation>label= で指定してください。</translation>
    </message>
    <message>
        <source>Say which with day_first=True or month_first=True.</source>
        <translation>day_first=True か month_first=True で指定してください。</translation>
    </message>
    <message>
        <source>The table&apos;s columns are not all equally long.</source>
        <translation>表の列の長さがそろっていません。</translation>
    </message>
    <message>
        <source>y has {found:,} values, and the table has {rows:,} rows.</source>
        <translation>y の値は {found:,} 個ですが、表は {rows:,} 行です。</translation>
    </message>
    <message>
        <source>Each column needs a name of its own, and one value for each row.</source>
        <translation>各列には、ほかと重ならない名前と、1 行につき 1 つの値が必要です。</translation>
    </message>
    <message>
        <source>A sparse matrix cannot be used. Pass its toarray().</source>
        <translation>疎行列は使えません。toarray() の結果を渡してください。</translation>
    </message>
    <message>
        <source>A table is a path, a data frame, a list of dicts, a list of rows or a 2-D array. For one row, pass [row].</source>
        <translation>表には、パス、データフレーム、辞書のリスト、行のリスト、2 次元配列のいずれかを渡してください。1 行だけのときは [row] とします。</translation>
    </message>
    <message>
        <source>The table&apos;s rows are not all equally long.</source>
        <translation>表の行の長さがそろっていません。</translation>
    </message>
    <message>
        <source>Give either a table or a sample.</source>
        <translation>表かサンプルのどちらか一方を指定してください。</translation>
    </message>
    <message>
        <source>A threshold needs exactly two classes.</source>
        <translation>しきい値は、クラスがちょうど 2 つのときだけ使えます。</translation>
    </message>
    <message>
        <source>This model names a class, so it has no {name}.</source>
        <translation>このモデルはクラスを答えるため、{name} はありません。</translation>
    </message>
    <message>
        <source>To be scored, rows need their true “{name}”: as a column, or as y.</source>
        <translation>採点には「{name}」の正解が必要です。列として含めるか、y で渡してください。</translation>
    </message>
    <message>
        <source>This model predicts a number, so it has no {name}.</source>
        <translation>このモデルは数値を予測するため、{name} はありません。</translation>
    </message>
    <message>
        <source>None of the values of y is one of classes_.</source>
        <translation>y の値は、どれも classes_ に含まれていません。</translation>
    </message>
    <message>
        <source>day_first and month_first contradict each other.</source>
        <translation>day_first と month_first が矛盾しています。</translation>
    </message>
    <message>
        <source>{name} applies only to a file.</source>
        <translation>{name} はファイルにだけ使えます。</translation>
    </message>
    <message>
        <source>There is no option “{name}”. Try: {names}.</source>
        <translation>「{name}」というオプションはありません。候補: {names}。</translation>
    </message>
    <message>
        <source>one character</source>
        <translation>1 文字</translation>
    </message>
    <message>
        <source>{name} cannot be {value} ({expected}).</source>
        <translation>{name} に {value} は指定できません（{expected}）。</translation>
    </message>
    <message>
        <source>Watch a small neural network learn.</source>
        <translation>小さなニューラルネットワークが学習する様子を観察します。</translation>
    </message>
    <message>
        <source>a table or a project</source>
        <translation>表またはプロジェクト</translation>
    </message>
    <message>
        <source>in place of FILE</source>
        <translation>FILE の代わりに使うサンプル</translation>
    </message>
    <message>
        <source>begin with a lesson, from 1</source>
        <translation>指定した番号（1 から）のレッスンで始める</translation>
    </message>
    <message>
        <source>--threshold is not used: it needs exactly two classes.</source>
        <translation>--threshold は使われません。クラスがちょうど 2 つのときだけ有効です。</translation>
    </message>
    <message>
        <source>It is tested on the latest rows. To test at random, add --split random.</source>
        <translation>最新の行でテストします。ランダムに選ぶには --split random を付けてください。</translation>
    </message>
    <message>
        <source>It is not tested on the latest rows, unless you add --split time.</source>
        <translation>--split time を付けないかぎり、最新の行でのテストは行いません。</translation>
    </message>
    <message>
        <source>To use all rows, add --all-rows.</source>
        <translation>全行を使うには --all-rows を付けてください。</translation>
    </message>
    <message>
        <source>Answering for “{name}”.</source>
        <translation>「{name}」を予測します。</translation>
    </message>
    <message>
        <source>Simple</source>
        <translation>シンプル</translation>
    </message>
    <message>
        <source>Original program</source>
        <translation>元のプログラム</translation>
    </message>
    <message>
        <source>print one JSON object</source>
        <translation>JSON オブジェクトを 1 つ出力する</translation>
    </message>
    <message>
        <source>the workbook&apos;s sheet (default: the largest)</source>
        <translation>ブックのシート（既定: 最大のシート）</translation>
    </message>
    <message>
        <source>such as utf-8, cp932 or cp1251</source>
        <translation>utf-8、cp932、cp1251 など</translation>
    </message>
    <message>
        <source>a character, tab or space</source>
        <translation>1 文字、tab、または space</translation>
    </message>
    <message>
        <source>the decimal mark</source>
        <translation>小数点の記号</translation>
    </message>
    <message>
        <source>whether the first row names the columns</source>
        <translation>最初の行が列名かどうか</translation>
    </message>
    <message>
        <source>whether the samples are the file’s columns</source>
        <translation>サンプルがファイルの列に並んでいるかどうか</translation>
    </message>
    <message>
        <source>read 3/4/2024 as 3 April</source>
        <translation>3/4/2024 を 4 月 3 日と読む</translation>
    </message>
    <message>
        <source>read 3/4/2024 as 4 March</source>
        <translation>3/4/2024 を 3 月 4 日と読む</translation>
    </message>
    <message>
        <source>a word such as NA that is a value, not a gap</source>
        <translation>欠損ではなく値として扱う語（NA など）</translation>
    </message>
    <message>
        <source>a table (default: Fisher&apos;s iris)</source>
        <translation>表（既定: フィッシャーのアヤメ）</translation>
    </message>
    <message>
        <source>the column to predict: a name, or a position from 0</source>
        <translation>予測する列（列名、または 0 から数えた位置）</translation>
    </message>
    <message>
        <source>name a class, or predict a number</source>
        <translation>クラスを判定するか、数値を予測するか</translation>
    </message>
    <message>
        <source>the column that names each row&apos;s subject</source>
        <translation>各行の個体（被験者など）を表す列</translation>
    </message>
    <message>
        <source>do not keep a subject&apos;s rows together</source>
        <translation>同じ個体の行をまとめない</translation>
    </message>
    <message>
        <source>test on the latest rows, by the times in this column</source>
        <translation>この列の時刻で最新の行をテストに使う</translation>
    </message>
    <message>
        <source>learn from it</source>
        <translation>この列を学習に使う</translation>
    </message>
    <message>
        <source>do not learn from it</source>
        <translation>この列を学習に使わない</translation>
    </message>
    <message>
        <source>treat the odd values that are named as gaps</source>
        <translation>指摘された不自然な値を欠損値として扱う</translation>
    </message>
    <message>
        <source>default: repaired for iris, else strong</source>
        <translation>既定: アヤメでは repaired、それ以外は strong</translation>
    </message>
    <message>
        <source>units in each hidden layer; 0 for none</source>
        <translation>各隠れ層のユニット数。0 で隠れ層なし</translation>
    </message>
    <message>
        <source>Train a small neural network, and use it.</source>
        <translation>小さなニューラルネットワークを学習させて使います。</translation>
    </message>
    <message>
        <source>show how a table is read</source>
        <translation>表の読み取り結果を表示する</translation>
    </message>
    <message>
        <source>train once, and print the results</source>
        <translation>1 回学習して結果を表示する</translation>
    </message>
    <message>
        <source>save the table and the run as a project</source>
        <translation>表と学習結果をプロジェクトとして保存する</translation>
    </message>
    <message>
        <source>export the network as an ONNX model</source>
        <translation>ネットワークを ONNX モデルとして書き出す</translation>
    </message>
    <message>
        <source>the share from which the rarer of two classes is the answer</source>
        <translation>2 クラスのうち少ないほうと判定するしきい値</translation>
    </message>
    <message>
        <source>do not sample a large table, however long it takes</source>
        <translation>時間がかかっても、大きな表の行を間引かない</translation>
    </message>
    <message>
        <source>train from many random starts</source>
        <translation>多数の初期値から学習する</translation>
    </message>
    <message>
        <source>how many (default: 100)</source>
        <translation>回数（既定: 100）</translation>
    </message>
    <message>
        <source>cross-validate</source>
        <translation>交差検証を行う</translation>
    </message>
    <message>
        <source>parts to divide the rows into (default: 5)</source>
        <translation>行をいくつに分けるか（既定: 5）</translation>
    </message>
    <message>
        <source>times to divide them afresh (default: 1)</source>
        <translation>分け直す回数（既定: 1）</translation>
    </message>
    <message>
        <source>classify a table with a saved project</source>
        <translation>保存したプロジェクトで表を判定する</translation>
    </message>
    <message>
        <source>save the rows and answers as CSV or xlsx</source>
        <translation>各行と判定結果を CSV か xlsx で保存する</translation>
    </message>
    <message>
        <source>add what each column contributes to each answer</source>
        <translation>各列がそれぞれの答えにどれだけ寄与したかを加える</translation>
    </message>
    <message>
        <source>write a printable report on a saved project</source>
        <translation>保存したプロジェクトから印刷用のレポートを作る</translation>
    </message>
    <message>
        <source>There is not enough memory. Try fewer rows or columns, or a smaller network.</source>
        <translation>メモリが足りません。行や列を減らすか、ネットワークを小さくしてください。</translation>
    </message>
    <message>
        <source>The output cannot be written ({reason}).</source>
        <translation>出力を書き込めません（{reason}）。</translation>
    </message>
    <message>
        <source>Say which with --day-first or --month-first.</source>
        <translation>--day-first か --month-first で指定してください。</translation>
    </message>
    <message>
        <source>Choose with --label and a name or a position from 0, such as --label {example}.</source>
        <translation>--label に列名か 0 から数えた位置を指定してください（例: --label {example}）。</translation>
    </message>
    <message>
        <source>{share:.0%} done after {seconds:.0f} s</source>
        <translation>{share:.0%} 完了（{seconds:.0f} 秒経過）</translation>
    </message>
    <message>
        <source>Feature</source>
        <translation>特徴量</translation>
    </message>
    <message>
        <source>Mean or values</source>
        <translation>平均または値</translation>
    </message>
    <message>
        <source>{low} to {high}</source>
        <translation>{low}〜{high}</translation>
    </message>
    <message>
        <source>Test outputs</source>
        <translation>テストの出力値</translation>
    </message>
    <message>
        <source>Codes</source>
        <translation>出力パターン</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>学習の記録</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>wrong</source>
        <translation>誤り</translation>
    </message>
    <message>
        <source>Ideal</source>
        <translation>理想値</translation>
    </message>
    <message>
        <source>Really</source>
        <translation>正解</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>outside</source>
        <translation>区間外</translation>
    </message>
    <message>
        <source>Weights</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>Bias</source>
        <translation>いつも足す数（バイアス）</translation>
    </message>
    <message>
        <source>Data: {source}.</source>
        <translation>データの出典: {source}。</translation>
    </message>
    <message>
        <source>en</source>
        <extracomment>The code of the language itself, such as ja. Browsers choose their fonts by it.
----------
The code of the language itself, such as ja.</extracomment>
        <translation>ja</translation>
    </message>
    <message>
        <source>Predicting “{target}” with a neural network</source>
        <translation>ニューラルネットワークによる「{target}」の予測</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>For TRIPOD+AI or DOME, add what the table cannot tell: where and when the rows were collected, which were included, how the outcome was measured, and where the data can be had.</source>
        <translation>TRIPOD+AI や DOME に沿うには、表からはわからないことを書き足してください。データを集めた場所と時期、対象に含めた基準、結果の測り方、データの入手先です。</translation>
    </message>
    <message>
        <source>Cross-validation is the steadier test.</source>
        <translation>交差検証のほうが安定した評価です。</translation>
    </message>
    <message>
        <source>off the scale</source>
        <translation>範囲外</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混同行列</translation>
    </message>
    <message>
        <source>True class</source>
        <translation>正解</translation>
    </message>
    <message>
        <source>Confusion matrix. The diagonal is right, and all that is pink is wrong.</source>
        <translation>混同行列です。対角線上が正解、ピンクは誤りです。</translation>
    </message>
    <message>
        <source>Most often mistaken for</source>
        <translation>最も多い誤判定先</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Darker cells hold more of their true class.</source>
        <translation>色が濃いほど、その正解クラスに占める割合が大きいことを表します。</translation>
    </message>
    <message>
        <source>The numbers count rows.</source>
        <translation>数値は行数です。</translation>
    </message>
    <message>
        <source>The numbers are percentages of each true class; 100 means every row.</source>
        <translation>数値は正解クラスごとの百分率で、100 はすべての行を表します。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>クラス</translation>
    </message>
    <message>
        <source>Training rows</source>
        <translation>学習データ</translation>
    </message>
    <message>
        <source>Test rows</source>
        <translation>テストデータ</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>再現率</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>適合率</translation>
    </message>
    <message>
        <source>Recall: of the rows of a class, those that were found. Precision: of the rows given that answer, those where it was right. In brackets, the 95% interval.</source>
        <translation>再現率は、そのクラスの行のうち正しく見つけた割合です。適合率は、そう判定した行のうち正しかった割合です。かっこ内は 95% 信頼区間です。</translation>
    </message>
    <message>
        <source>The outputs were a softmax over the classes, and the loss was cross-entropy.</source>
        <translation>出力層はソフトマックス、損失関数は交差エントロピーとしました。</translation>
    </message>
    <message>
        <source>The outputs were sigmoid units, and the loss was squared error.</source>
        <translation>出力層はシグモイド関数、損失関数は二乗誤差としました。</translation>
    </message>
    <message>
        <source>Outputs were calibrated on held-out training rows, by a temperature ({value:.2f}) and an offset for each class.</source>
        <translation>出力は、学習データから取り分けた検証データで、温度（{value:.2f}）とクラスごとの切片により較正しました。</translation>
    </message>
    <message>
        <source>Outputs were calibrated on held-out training rows (temperature {value:.2f}).</source>
        <translation>出力は、学習データから取り分けた検証データで較正しました（温度 {value:.2f}）。</translation>
    </message>
    <message>
        <source>Outputs were not calibrated.</source>
        <translation>出力は較正していません。</translation>
    </message>
    <message>
        <source>No class was resampled or weighted.</source>
        <translation>クラスのリサンプリングや重み付けは行っていません。</translation>
    </message>
    <message>
        <source>Intervals are Wilson&apos;s; the AUC&apos;s rests on the larger of DeLong&apos;s and Newcombe&apos;s variance. The linear baseline was logistic regression, with an L2 penalty tuned on the same training rows.</source>
        <translation>信頼区間は Wilson 法によるもので、AUC には DeLong 法と Newcombe 法の分散のうち大きいほうを用いました。比較用の線形モデルはロジスティック回帰で、L2 正則化の強さは同じ学習データで調整しました。</translation>
    </message>
    <message>
        <source>The network was sure of {sure:,} of the {total:,} test rows (90% or more, and no doubt).</source>
        <translation>テストデータ {total:,} 行のうち {sure:,} 行は、自信のある判定（90% 以上で、注意点なし）でした。</translation>
    </message>
    <message>
        <source>Sure answers that were wrong: {wrong:,} ({share}).</source>
        <translation>そのうち誤りは {wrong:,} 行（{share}）です。</translation>
    </message>
    <message>
        <source>The scores count every row, sure or not.</source>
        <translation>成績には、自信の有無によらずすべての行を含めています。</translation>
    </message>
    <message>
        <source>The threshold for “{name}” was {share}, chosen on held-out training rows.</source>
        <translation>「{name}」のしきい値は {share} で、学習データから取り分けた検証データで決めました。</translation>
    </message>
    <message>
        <source>The threshold for “{name}” was {share}, set by hand.</source>
        <translation>「{name}」のしきい値は {share} で、手動で設定しました。</translation>
    </message>
    <message>
        <source>False alarms (1 − specificity)</source>
        <translation>偽陽性率（1 − 特異度）</translation>
    </message>
    <message>
        <source>Found (sensitivity)</source>
        <translation>検出率（感度）</translation>
    </message>
    <message>
        <source>Guessing</source>
        <translation>当てずっぽう</translation>
    </message>
    <message>
        <source>As it answers</source>
        <translation>現在の判定</translation>
    </message>
    <message>
        <source>ROC curve for finding “{name}”, at every possible threshold.</source>
        <translation>「{name}」の検出について、しきい値を全範囲で動かした ROC 曲線です。</translation>
    </message>
    <message>
        <source>Chance that it gave</source>
        <translation>予測した確率</translation>
    </message>
    <message>
        <source>How often it was so</source>
        <translation>実際の割合</translation>
    </message>
    <message>
        <source>Exactly right</source>
        <translation>完全に一致</translation>
    </message>
    <message>
        <source>Test rows, in groups (95% interval)</source>
        <translation>テストデータの各グループ（95% 信頼区間）</translation>
    </message>
    <message>
        <source>Calibration plot. It gave “{name}” a mean chance of {predicted}; the true share was {observed} ({low}–{high}).</source>
        <translation>較正プロットです。「{name}」の予測確率の平均は {predicted}、実際の割合は {observed}（{low}〜{high}）でした。</translation>
    </message>
    <message>
        <source>Calibration plot. It gave its answers a mean chance of {predicted}; the share right was {observed} ({low}–{high}).</source>
        <translation>較正プロットです。答えに付けた確率の平均は {predicted}、正解率は {observed}（{low}〜{high}）でした。</translation>
    </message>
    <message>
        <source>How to reproduce it</source>
        <translation>再現の手順</translation>
    </message>
    <message>
        <source>Its table was changed by hand, and the project has since moved on.</source>
        <translation>表が手作業で変更され、その後プロジェクトも変わっています。</translation>
    </message>
    <message>
        <source>Its rows were split otherwise than this version would split them.</source>
        <translation>行の分け方が、このバージョンの分け方と異なります。</translation>
    </message>
    <message>
        <source>Keep the project file: it holds the table and the weights.</source>
        <translation>表と重みが入っているプロジェクトファイルを保管してください。</translation>
    </message>
    <message>
        <source>No command reproduces this network.</source>
        <translation>このネットワークを再現できるコマンドはありません。</translation>
    </message>
    <message>
        <source>The table was changed in the window, so the command starts from the saved project. Put that file&apos;s name in place of {file}.</source>
        <translation>表を画面上で変更したため、コマンドは保存したプロジェクトを使います。{file} をそのファイル名に置き換えてください。</translation>
    </message>
    <message>
        <source>Run this in the folder that holds the table, saved under the name shown.</source>
        <translation>表をコマンド内の名前で保存し、そのフォルダーで実行してください。</translation>
    </message>
    <message>
        <source>With iris-gui {version} and NumPy {numpy} it gives the same score. Another version or processor may round differently, and so end a little apart.</source>
        <translation>iris-gui {version} と NumPy {numpy} では同じ成績になります。バージョンやプロセッサーが違うと、丸め誤差で結果が少し変わることがあります。</translation>
    </message>
    <message>
        <source>Its weights were edited by hand.</source>
        <translation>重みが手動で編集されています。</translation>
    </message>
    <message>
        <source>It went on learning as rows were added.</source>
        <translation>行が追加されるたびに、学習を続けています。</translation>
    </message>
    <message>
        <source>It was trained on after its rate had run down.</source>
        <translation>学習率が下がりきった後も、学習を続けています。</translation>
    </message>
    <message>
        <source>It is a moment in the middle of training.</source>
        <translation>学習の途中の状態です。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>データ</translation>
    </message>
    <message>
        <source>“{name}” has {rows:,} rows and {columns:,} columns.</source>
        <translation>「{name}」は {rows:,} 行、{columns:,} 列の表です。</translation>
    </message>
    <message>
        <source>It is a sample that comes with iris-gui.</source>
        <translation>iris-gui に付属のサンプルです。</translation>
    </message>
    <message>
        <source>{count:,} more notes are on the Data page.</source>
        <translation>「データ」ページに、ほかに {count:,} 件の注記があります。</translation>
    </message>
    <message>
        <source>Learned from</source>
        <translation>学習に使った列</translation>
    </message>
    <message>
        <source>Values in the training rows</source>
        <translation>学習データでの値</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>欠損</translation>
    </message>
    <message>
        <source>These are the first {shown} of {count:,} columns.</source>
        <translation>全 {count:,} 列のうち、最初の {shown} 列です。</translation>
    </message>
    <message>
        <source>Left out</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>データの分け方</translation>
    </message>
    <message>
        <source>The rows were split into {train:,} for training and {test:,} for testing ({share}).</source>
        <translation>{train:,} 行を学習データ、{test:,} 行（{share}）をテストデータとしました。</translation>
    </message>
    <message>
        <source>The test rows were drawn at random (seed {seed}).</source>
        <translation>テストデータは無作為に選びました（シード {seed}）。</translation>
    </message>
    <message>
        <source>The test rows were the last in the file&apos;s order.</source>
        <translation>テストデータは、ファイルの順で末尾の行としました。</translation>
    </message>
    <message>
        <source>The test rows were the latest in time, from {time} on.</source>
        <translation>テスト行には {time} 以降の最新の行を用いた。</translation>
    </message>
    <message>
        <source>No step of the fitting, from preparing the columns on, used the test rows.</source>
        <translation>列の前処理をはじめ、学習のどの手順にもテストデータは使っていません。</translation>
    </message>
    <message>
        <source>Each class was split separately.</source>
        <translation>分割はクラスごとに行いました。</translation>
    </message>
    <message>
        <source>Rows of one subject were kept on one side, and the intervals allow for their likeness ({count:,} subjects in the test).</source>
        <translation>同じ対象の行は同じ側にまとめ、信頼区間にはそれらの類似を反映しました（テストの対象数は {count:,}）。</translation>
    </message>
    <message>
        <source>Rows with nearly the same measurements were taken as one specimen and kept on one side, and intervals count specimens ({count:,} in the test).</source>
        <translation>測定値がほぼ同じ行は一つの検体とみなして同じ側にまとめ、信頼区間は検体の数（テストでは {count:,}）に基づいて求めました。</translation>
    </message>
    <message>
        <source>Repeats of one row were kept on one side, and intervals count distinct rows ({count:,} in the test).</source>
        <translation>重複する行は同じ側にまとめ、信頼区間は重複を除いた行数（テストでは {count:,}）に基づいて求めました。</translation>
    </message>
    <message>
        <source>A subject&apos;s earlier rows were for training, and its later ones for testing.</source>
        <translation>各対象の早い時期の行を学習に、後の時期の行をテストに用いた。</translation>
    </message>
    <message>
        <source>Every held-out row was later than all that its network had learned from.</source>
        <translation>取り分けた行はいずれも、そのネットワークが学習したどの行よりも後の時点のものである。</translation>
    </message>
    <message>
        <source>people’s names</source>
        <translation>人名</translation>
    </message>
    <message>
        <source>A cross-validation is left out, since it is not for this network.</source>
        <translation>交差検証は、このネットワークのものではないため省きました。</translation>
    </message>
    <message>
        <source>A trial of many starts is left out, since it is not for this network.</source>
        <translation>多数の初期値の試行は、このネットワークのものではないため省きました。</translation>
    </message>
    <message>
        <source>A trial of learning rates is left out, since it is not for this network.</source>
        <translation>学習率の試行は、このネットワークのものではないため省きました。</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>実験</translation>
    </message>
    <message>
        <source>{figure} ± standard deviation among the folds</source>
        <translation>{figure} ± 分割間の標準偏差</translation>
    </message>
    <message>
        <source>Cross-validation: each stretch of time is predicted from the rows before it</source>
        <translation>交差検証：各期間をそれより前の行から予測する</translation>
    </message>
    <message>
        <source>Cross-validation: every row takes a turn as a test row</source>
        <translation>交差検証: すべての行を順番にテストに使う</translation>
    </message>
    <message>
        <source>Was that luck?</source>
        <translation>まぐれではない？</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学習率</translation>
    </message>
    <message>
        <source>Held-out error</source>
        <translation>検証誤差</translation>
    </message>
    <message>
        <source>Which learning rate? Judged on {count:,} held-out training rows, the best was {rate:g}.</source>
        <translation>学習率の比較です。学習データから取り分けた {count:,} 行では、{rate:g} が最良でした。</translation>
    </message>
    <message>
        <source>Which columns matter</source>
        <translation>重要な列</translation>
    </message>
    <message>
        <source>Measuring this takes long here. Do it in the window, and write the report again.</source>
        <translation>この測定には時間がかかります。画面で実行してから、レポートを作り直してください。</translation>
    </message>
    <message>
        <source>Each curve is the mean answer over training rows in which only that column is changed (partial dependence).</source>
        <translation>各曲線は、学習データでその列だけを変えたときの答えの平均です（部分従属）。</translation>
    </message>
    <message>
        <source>A contribution is how far a column moves one row&apos;s answer from that of typical training rows (its Shapley value); for classes, the chance of the answer given. The table has their mean size over {count:,} test rows.</source>
        <translation>寄与とは、典型的な学習データの答えと比べて、その列が各行の答えをどれだけ動かしたかです（シャープレイ値）。クラスの場合は、出した答えの確率についての値です。表には、テストデータ {count:,} 行での大きさの平均を示します。</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>What it does</source>
        <translation>効き方</translation>
    </message>
    <message>
        <source>Typical contribution</source>
        <translation>平均的な寄与</translation>
    </message>
    <message>
        <source>How much worse “{figure}” gets when one column is shuffled among {rows:,} test rows: the mean of {shuffles} shuffles, with their range. Below zero, it got better. Columns that stand in for each other can each look unimportant.</source>
        <translation>テストデータ {rows:,} 行で 1 列だけ値を並べ替えたときの、「{figure}」の悪化量です（{shuffles} 回の平均と範囲）。負の値は改善を表します。互いに代わりになる列は、どちらも重要でないように見えることがあります。</translation>
    </message>
    <message>
        <source>These are the {shown} that matter most, of {count:,}.</source>
        <translation>全 {count:,} 列のうち、上位 {shown} 列です。</translation>
    </message>
    <message>
        <source>The test rows come from the same table as the training rows. On data from another place, time or instrument, the network may do much worse.</source>
        <translation>テストデータは学習データと同じ表から取っています。場所、時期、測定機器が違うデータでは、成績が大きく下がることがあります。</translation>
    </message>
    <message>
        <source>If columns, settings or a threshold were chosen by looking at test scores, the score is too hopeful.</source>
        <translation>テストの成績を見て列、設定、しきい値を選んだ場合、成績は実力より高く出ます。</translation>
    </message>
    <message>
        <source>“Not sure” catches many unusual rows, but a sure answer can still be wrong.</source>
        <translation>「判断できません」の表示で異常な行の多くは見つかりますが、自信のある判定でも誤ることがあります。</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>結果の限界</translation>
    </message>
    <message>
        <source>Too few events: it was tested on only {count:,} independent cases of “{name}”, and a firm judgement takes about {enough}. Take these figures as a first look.</source>
        <translation>イベント数が足りません。テストに使えた「{name}」の独立な例は {count:,} 件だけで、確かな判断には {enough} 件ほど必要です。これらの数値は目安と考えてください。</translation>
    </message>
    <message>
        <source>This is the network at epoch {epoch:,} of {goal:,}, not a finished result.</source>
        <translation>全 {goal:,} エポックのうち {epoch:,} エポック時点のネットワークで、最終結果ではありません。</translation>
    </message>
    <message>
        <source>It was tested on a sample of {count:,} of the test rows.</source>
        <translation>テストデータから抽出した {count:,} 行で評価しました。</translation>
    </message>
    <message>
        <source>With only {count:,} independent test cases, another split could give quite another score. Cross-validation gives a steadier one.</source>
        <translation>独立なテスト例が {count:,} 件しかないため、分け方によって成績が大きく変わることがあります。交差検証なら、より安定した値が得られます。</translation>
    </message>
    <message>
        <source>It learned from only {count:,} rows of “{name}”, fewer than {each} for each column. With so few events, other rows would give quite another network.</source>
        <translation>学習に使えた「{name}」は {count:,} 行だけで、1 列あたり {each} 行に届きません。イベント数がこれほど少ないと、データが変わればネットワークも大きく変わります。</translation>
    </message>
    <message>
        <source>No column was taken to name a subject. If several rows are of one person, animal or batch, the score is too hopeful.</source>
        <translation>個体を表す列は指定されていません。同じ人、動物、ロットの行が複数ある場合、成績は実力より高く出ます。</translation>
    </message>
    <message>
        <source>A feed-forward neural network was trained with iris-gui {version} to predict “{target}” from {features:,} other columns of a table with {rows:,} usable rows.</source>
        <translation>有効な {rows:,} 行の表を用い、ほかの {features:,} 列から「{target}」を予測する順伝播型ニューラルネットワークを、iris-gui {version} で学習させました。</translation>
    </message>
    <message>
        <source>On the test rows the network scored {score}, against {linear} for the linear baseline and {guessing} for always giving the same answer.</source>
        <translation>テストデータでの成績は {score} でした。線形モデルでは {linear}、常に同じ答えを返す場合は {guessing} でした。</translation>
    </message>
    <message>
        <source>In {count}-fold cross-validation, with preprocessing, training and calibration repeated in each fold, it scored {score}; that interval is widened, since the folds share training rows.</source>
        <translation>前処理・学習・較正を分割ごとにやり直す {count} 分割交差検証では {score} でした。分割どうしで学習用の行が重なるため、この区間は広げてあります。</translation>
    </message>
    <message>
        <source>Each fold was predicted from earlier rows only.</source>
        <translation>各分割は、それより前の行だけから予測した。</translation>
    </message>
    <message>
        <source>Repeating the last true value, which the network was not given, scored {score}.</source>
        <translation>直前の実際の値（ネットワークには与えていない）をそのまま答えた場合は {score} であった。</translation>
    </message>
    <message>
        <source>{score} (95% interval {low} to {high})</source>
        <translation>{score}（95% 信頼区間 {low}〜{high}）</translation>
    </message>
    <message>
        <source>Numbers were centred on the median, divided by the interquartile range and cut off one training range beyond their own.</source>
        <translation>数値は中央値を引いて四分位範囲で割り、訓練データの範囲からその幅だけ外側で打ち切った。</translation>
    </message>
    <message>
        <source>Numbers were centred on the median, divided by the interquartile range and smoothly clipped.</source>
        <translation>数値は中央値を引いて四分位範囲で割り、極端な値を滑らかに抑えました。</translation>
    </message>
    <message>
        <source>Numbers were standardised to mean 0 and standard deviation 1.</source>
        <translation>数値は平均 0、標準偏差 1 に標準化しました。</translation>
    </message>
    <message>
        <source>Numbers were not scaled.</source>
        <translation>数値のスケーリングは行いませんでした。</translation>
    </message>
    <message>
        <source>Each also gave up to {count} piecewise-linear inputs between its quantiles.</source>
        <translation>各数値から、分位点で区切った区分線形の入力も最大 {count} 個作りました。</translation>
    </message>
    <message>
        <source>Categories were one-hot encoded.</source>
        <translation>カテゴリは one-hot 表現に変換しました。</translation>
    </message>
    <message>
        <source>Rare categories shared one input.</source>
        <translation>まれなカテゴリは 1 つの入力にまとめました。</translation>
    </message>
    <message>
        <source>A date gave a trend and, where the rows span them, Fourier terms for the season and the time of day, and a one-hot weekday.</source>
        <translation>日付からはトレンドを作り、行の期間が足りる場合は、季節と時刻のフーリエ項、および曜日の one-hot 入力も作りました。</translation>
    </message>
    <message>
        <source>Tick-all answers gave an input for each option.</source>
        <translation>複数選択の回答は、選択肢ごとに 1 つの入力としました。</translation>
    </message>
    <message>
        <source>Columns with five or more gaps in the training rows also gave a missing-value indicator.</source>
        <translation>学習用の行に欠損が 5 個以上ある列には、欠損を示す入力を加えました。</translation>
    </message>
    <message>
        <source>Gaps were filled with the median, or with a category&apos;s frequencies.</source>
        <translation>欠損値は、中央値またはカテゴリの出現頻度で補完しました。</translation>
    </message>
    <message>
        <source>Gaps were filled with the mean, or with a category&apos;s frequencies.</source>
        <translation>欠損値は、平均値またはカテゴリの出現頻度で補完しました。</translation>
    </message>
    <message>
        <source>The inputs were standardised and replaced by their first {count} principal components, of which the leading ones were whitened.</source>
        <translation>入力は標準化したうえで上位 {count} 個の主成分に置き換え、そのうち主要なものを白色化した。</translation>
    </message>
    <message>
        <source>In each hidden layer, {count} units carried a frozen linear model, whose L2 penalty was chosen on the held-out rows; the others learned what it left.</source>
        <translation>各隠れ層の {count} 個のユニットは固定した線形モデル（L2 正則化の強さは検証用の行で選択）を伝え、残りのユニットがその残差を学習した。</translation>
    </message>
    <message>
        <source>Each column&apos;s learning rate was scaled by the size of its weights, which started smaller where a univariate test found no link to the target.</source>
        <translation>各列の学習率は、その列の重みの大きさに比例させた。単変量の検定で予測対象との関連が見られなかった列は小さい重みから始めた。</translation>
    </message>
    <message>
        <source>The network had no hidden layer.</source>
        <translation>隠れ層は設けませんでした。</translation>
    </message>
    <message>
        <source>The network had one hidden layer of {units} {activation} units.</source>
        <translation>隠れ層は 1 層（{units} ユニット、{activation}）としました。</translation>
    </message>
    <message>
        <source>The network had hidden layers of {units} {activation} units.</source>
        <translation>隠れ層のユニット数は {units}、活性化関数は {activation} としました。</translation>
    </message>
    <message>
        <source>gradient descent</source>
        <translation>勾配降下法</translation>
    </message>
    <message>
        <source>gradient descent with momentum</source>
        <translation>モーメンタム付き勾配降下法</translation>
    </message>
    <message>
        <source>Adam</source>
        <translation>Adam</translation>
    </message>
    <message>
        <source>AdamW (β₂ = 0.95; its decoupled decay is {gain} times that below)</source>
        <translation>AdamW（β₂ = 0.95、分離型の減衰は後述の値の {gain} 倍）</translation>
    </message>
    <message>
        <source>It was trained by {method}, with learning rate {rate:g}, batch size {batch:,}, weight decay {decay:g} and seed {seed}.</source>
        <translation>最適化手法は{method}で、学習率 {rate:g}、バッチサイズ {batch:,}、重み減衰 {decay:g}、シード {seed} としました。</translation>
    </message>
    <message>
        <source>The learning rate fell towards zero along a cosine.</source>
        <translation>学習率はコサイン曲線に沿って 0 に近づけました。</translation>
    </message>
    <message>
        <source>The biases kept their starting values.</source>
        <translation>いつも足す数（バイアス）は初期値のまま固定しました。</translation>
    </message>
    <message>
        <source>In all, {total} such networks were trained. The answers came from the {count} that learned every training row. The rest were validated on the latest of those rows.</source>
        <translation>このネットワークを計 {total} 個学習させました。答えには、学習データのすべての行を学習した {count} 個を用いました。残りは、そのうち最新の行での検証に用いました。</translation>
    </message>
    <message>
        <source>In all, {count} such networks were trained, each with a different part of the training rows held out, and their outputs were averaged.</source>
        <translation>このネットワークを、学習データから取り分ける部分を変えて計 {count} 個学習させ、出力を平均しました。</translation>
    </message>
    <message>
        <source>Part of the training rows was held out, and never learned from.</source>
        <translation>学習データの一部は検証データとして取り分け、学習には使いませんでした。</translation>
    </message>
    <message>
        <source>Of {epochs:,} epochs, epoch {epoch:,} had the least held-out error and was kept.</source>
        <translation>{epochs:,} エポックのうち、検証誤差が最小だったエポック {epoch:,} の重みを採用しました。</translation>
    </message>
    <message>
        <source>Epochs before epoch {epoch:,} did not compete.</source>
        <translation>エポック {epoch:,} より前は、選ぶ対象に含めていません。</translation>
    </message>
    <message>
        <source>The weights are those after epoch {epoch:,}.</source>
        <translation>重みは、エポック {epoch:,} 終了時のものです。</translation>
    </message>
    <message>
        <source>Weights were edited by hand at epoch {epoch:,}.</source>
        <translation>エポック {epoch:,} で重みを手動で編集しました。</translation>
    </message>
    <message>
        <source>The share of the test rows&apos; variance that it explains (R²) is {value:.3f}.</source>
        <translation>テストデータでの決定係数（R²）は {value:.3f} です。</translation>
    </message>
    <message>
        <source>Each prediction&apos;s {share} range was set by the errors of forecasts within the training rows, and widened for how far the target&apos;s level had wandered. That share is an average over many series, and is no promise for this one.</source>
        <translation>各予測の {share} 範囲は、学習用の行の中で行った予測の誤差から定め、目的変数の水準がこれまでに変動した分だけ広げました。この割合は多くの時系列での平均であり、この時系列について保証するものではありません。</translation>
    </message>
    <message>
        <source>Each prediction&apos;s {share} range was set by the absolute errors of similar predictions for held-out training rows (normalised conformal prediction).</source>
        <translation>各予測の {share} 予測区間は、学習データから取り分けた検証データのうち、予測値が近い行の絶対誤差から決めました（正規化コンフォーマル予測）。</translation>
    </message>
    <message>
        <source>Each prediction&apos;s {share} range was set by the absolute errors on held-out training rows.</source>
        <translation>各予測の {share} 予測区間は、学習データから取り分けた検証データの絶対誤差から決めました。</translation>
    </message>
    <message>
        <source>No rows were held out, so the ranges are not calibrated.</source>
        <translation>検証データを取り分けていないため、予測区間は較正されていません。</translation>
    </message>
    <message>
        <source>The target was standardised, the output was linear, and the loss was squared error.</source>
        <translation>目的変数は標準化し、出力層は線形、損失関数は二乗誤差としました。</translation>
    </message>
    <message>
        <source>The average error is the mean absolute error. Intervals are Student&apos;s on an error&apos;s logarithm, with the upper end widened for skew. The linear baseline was ridge regression, with its penalty tuned on the same training rows.</source>
        <translation>平均誤差とは平均絶対誤差のことです。信頼区間は誤差の対数に対する t 区間で、分布の歪みに応じて上限を広げています。比較用の線形モデルはリッジ回帰で、正則化の強さは同じ学習データで調整しました。</translation>
    </message>
    <message>
        <source>Each answer&apos;s range is meant to hold {aim} of new rows. The ranges held {held:,} of the {total:,} test rows ({share}).</source>
        <translation>予測区間は、新しいデータの {aim} が入るように決めています。テストデータでは {total:,} 行中 {held:,} 行（{share}）が入りました。</translation>
    </message>
    <message>
        <source>From the smallest fifth of the answers to the largest, they held {shares}.</source>
        <translation>予測値の小さい順に 5 等分すると、入った割合は {shares} でした。</translation>
    </message>
    <message>
        <source>Of the {sure:,} that the network was sure of, it held {held:,}.</source>
        <translation>自信のある予測 {sure:,} 行では、{held:,} 行が入りました。</translation>
    </message>
    <message>
        <source>True value</source>
        <translation>実際の値</translation>
    </message>
    <message>
        <source>Within its range</source>
        <translation>予測区間内</translation>
    </message>
    <message>
        <source>Outside its range</source>
        <translation>予測区間外</translation>
    </message>
    <message>
        <source>True against predicted, for {count:,} test rows.</source>
        <translation>テストデータ {count:,} 行の、実際の値と予測値です。</translation>
    </message>
    <message>
        <source>Answer minus true value</source>
        <translation>予測値 − 実際の値</translation>
    </message>
    <message>
        <source>How far the answers were off, and to which side.</source>
        <translation>予測がどちらへ、どれだけずれたかを示します。</translation>
    </message>
    <message>
        <source>On the same {count:,} test rows</source>
        <translation>同じテストデータ {count:,} 行での成績</translation>
    </message>
    <message>
        <source>In brackets, the 95% interval.</source>
        <translation>かっこ内は 95% 信頼区間です。</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>結果</translation>
    </message>
    <message>
        <source>The AUC (area under the ROC curve) is how often a row of a class gets a higher chance of it than another row does: 1 is perfect, and 0.5 is guessing.</source>
        <translation>AUC（ROC 曲線下面積）は、あるクラスの行に、ほかの行より高い確率が付く割合です。1 で完璧、0.5 で当てずっぽうです。</translation>
    </message>
    <message>
        <source>The Brier score is the mean squared error of the chances: 0 is perfect.</source>
        <translation>ブライアスコアは確率の平均二乗誤差で、0 で完璧です。</translation>
    </message>
    <message>
        <source>The log loss is like it, but weighs a sure mistake more.</source>
        <translation>対数損失も同様ですが、自信のある誤りをより重く数えます。</translation>
    </message>
    <message>
        <source>The root mean squared error (RMSE) gives large errors more weight.</source>
        <translation>二乗平均平方根誤差（RMSE）は、大きな誤差を重く見ます。</translation>
    </message>
    <message>
        <source>Results by subgroup</source>
        <translation>サブグループ別の結果</translation>
    </message>
    <message>
        <source>No column parts the test rows into subgroups of at least {count} rows.</source>
        <translation>テストデータを {count} 行以上のサブグループに分けられる列はありません。</translation>
    </message>
    <message>
        <source>Subgroup</source>
        <translation>サブグループ</translation>
    </message>
    <message>
        <source>Mean chance of “{name}”</source>
        <translation>「{name}」の予測確率の平均</translation>
    </message>
    <message>
        <source>In brackets, the 95% interval. Where intervals overlap, a difference may be chance. Subgroups of fewer than {count} test rows are not shown.</source>
        <translation>かっこ内は 95% 信頼区間です。区間が重なる場合、その差は偶然かもしれません。テストデータが {count} 行未満のサブグループは示していません。</translation>
    </message>
    <message>
        <source>The settings are those of “{preset}”, except for the ones in bold.</source>
        <translation>設定は、太字の項目を除いて「{preset}」と同じです。</translation>
    </message>
    <message>
        <source>The settings are those of “{preset}”.</source>
        <translation>設定は「{preset}」のとおりです。</translation>
    </message>
    <message>
        <source>Units from the inputs to the outputs: {sizes}. Weights in all: {count:,}.</source>
        <translation>ユニット数は入力から出力へ順に {sizes}、重みは全部で {count:,} 個です。</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>The error that training lessens, after each epoch (one pass through the rows).</source>
        <translation>学習で小さくしていく誤差を、エポック（全行をひと通り見ること）ごとに示します。</translation>
    </message>
    <message>
        <source>The score after each epoch, before any calibration.</source>
        <translation>エポックごとの成績です（較正前）。</translation>
    </message>
    <message>
        <source>The curves rest on at most {count:,} rows each.</source>
        <translation>各曲線は最大 {count:,} 行から求めています。</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>誤差</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>エポック</translation>
    </message>
    <message>
        <source>Epoch (logarithmic scale)</source>
        <translation>エポック（対数目盛り）</translation>
    </message>
    <message>
        <source>Reported</source>
        <translation>報告した時点</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>層</translation>
    </message>
    <message>
        <source>From</source>
        <translation>入力元</translation>
    </message>
    <message>
        <source>To</source>
        <translation>出力先</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>Weight for raw values</source>
        <translation>元の値に対する重み</translation>
    </message>
    <message>
        <source>Training error</source>
        <translation>学習誤差</translation>
    </message>
    <message>
        <source>Test error</source>
        <translation>テスト誤差</translation>
    </message>
    <message>
        <source>Flag</source>
        <translation>注意</translation>
    </message>
    <message>
        <source>Contribution: {name}</source>
        <translation>寄与: {name}</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基準値</translation>
    </message>
    <message>
        <source>Excel holds at most {rows:,} rows and {columns:,} columns; save it as CSV</source>
        <translation>Excel の上限は {rows:,} 行、{columns:,} 列です。CSV で保存してください</translation>
    </message>
    <message>
        <source>row {row:,} has a cell of over {limit:,} characters, which Excel would cut; save it as CSV</source>
        <translation>{row:,}行目に{limit:,}文字を超えるセルがあり、Excel では途中で切れてしまいます。CSV で保存してください</translation>
    </message>
    <message>
        <source>This is a small neural network, trained in iris-gui {version}. It learned from {count:,} examples, and was tested on others that it had never seen. It runs inside this page, and nothing that you type is sent anywhere.</source>
        <translation>これは iris-gui {version} で学習させた小さなニューラルネットワークです。{count:,} 件の例から学び、初めて見る別の例でテストしました。このページの中だけで動き、入力した内容はどこにも送信されません。</translation>
    </message>
    <message>
        <source>To try the network, open this file in a web browser.</source>
        <translation>ネットワークを試すには、このファイルをウェブブラウザーで開いてください。</translation>
    </message>
    <message>
        <source>Try your own</source>
        <translation>自分で試そう</translation>
    </message>
    <message>
        <source>Move the other measurements along, as in real examples</source>
        <translation>ほかの測定値も、実際の例に合わせて動かす</translation>
    </message>
    <message>
        <source>Replay: it is still learning.</source>
        <translation>再生中：まだ学習の途中です。</translation>
    </message>
    <message>
        <source>Skip to the end</source>
        <translation>最後へ進む</translation>
    </message>
    <message>
        <source>Many rows at once</source>
        <translation>たくさんの行をまとめて</translation>
    </message>
    <message>
        <source>Copy rows from a spreadsheet, best with the column names on top, and paste them here.</source>
        <translation>表計算ソフトから行をコピーして、ここに貼り付けてください。先頭に列名があると確実です。</translation>
    </message>
    <message>
        <source>Day first</source>
        <translation>日が先</translation>
    </message>
    <message>
        <source>Month first</source>
        <translation>月が先</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>消す</translation>
    </message>
    <message>
        <source>More measurements</source>
        <translation>その他の測定値</translation>
    </message>
    <message>
        <source>How did it learn?</source>
        <translation>どうやって学んだ？</translation>
    </message>
    <message>
        <source>The line follows “{figure}” on examples that it has never seen.</source>
        <translation>線は、初めて見るデータでの「{figure}」の変化です。</translation>
    </message>
    <message>
        <source>The network says</source>
        <translation>ネットワークの答え</translation>
    </message>
    <message>
        <source>{name}: the network says</source>
        <translation>{name}: ネットワークの答え</translation>
    </message>
    <message>
        <source>Slide into a colour for that answer. Stripes: not sure.</source>
        <translation>つまみを色の上へ動かすと、その答えに。しま模様は判断できない所。</translation>
    </message>
    <message>
        <source>Change a measurement, and the answer follows.</source>
        <translation>測定値を変えると、答えも変わります。</translation>
    </message>
    <message>
        <source>Not sure</source>
        <translation>判断できません</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>再生</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>一時停止</translation>
    </message>
    <message>
        <source>The flower, to scale</source>
        <translation>測定値どおりの比率で描いた花</translation>
    </message>
    <message>
        <source>sepal</source>
        <translation>がく片</translation>
    </message>
    <message>
        <source>petal</source>
        <translation>花びら</translation>
    </message>
    <message>
        <source> or </source>
        <translation>か</translation>
    </message>
    <message>
        <source>{names}?</source>
        <translation>{names}？</translation>
    </message>
    <message>
        <source>Measurement × weight = points. Most points win.</source>
        <translation>測定値 × 重み ＝ 点数。最高点が答えです。</translation>
    </message>
    <message>
        <source>Each point behind divides the odds by 2.7.</source>
        <translation>1点差がつくごとに、見込みは2.7分の1になります。</translation>
    </message>
    <message>
        <source>Measurement × weight = points. Over 0 means yes.</source>
        <translation>測定値 × 重み ＝ 点数。0を超えたら「はい」。</translation>
    </message>
    <message>
        <source>All yes: {first}. All no: {last}.</source>
        <translation>すべて「はい」：{first}。すべて「いいえ」：{last}。</translation>
    </message>
    <message>
        <source>How it decides</source>
        <translation>答えの決め方</translation>
    </message>
    <message>
        <source>Always add</source>
        <translation>いつも足す数</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合計</translation>
    </message>
    <message>
        <source>It never saw one like this: {name} is odd beside the rest.</source>
        <translation>こんな例は見たことがありません。{name}がほかの値と釣り合いません。</translation>
    </message>
    <message>
        <source>A value was never seen in training: {name}.</source>
        <translation>学習時になかった値です: {name}。</translation>
    </message>
    <message>
        <source>Where does it draw the line?</source>
        <translation>境界線はどこ？</translation>
    </message>
    <message>
        <source>Each colour is an answer. Stripes: not sure.</source>
        <translation>色はそれぞれの答えです。しま模様は判断できない所です。</translation>
    </message>
    <message>
        <source>Share for each kind</source>
        <translation>種類ごとの割合</translation>
    </message>
    <message>
        <source>likely {low} to {high}</source>
        <translation>およそ {low}〜{high}</translation>
    </message>
    <message>
        <source>What does it predict where?</source>
        <translation>どこで、いくつと予測する？</translation>
    </message>
    <message>
        <source>The darker the colour, the higher its answer. Stripes: not sure.</source>
        <translation>色が濃いほど答えは大きくなります。しま模様は判断できない所です。</translation>
    </message>
    <message>
        <source>Touch a spot to try it, or drag the ring.</source>
        <translation>試したい場所に触れるか、輪を動かしてください。</translation>
    </message>
    <message>
        <source>Touch the picture to try that spot.</source>
        <translation>図に触れると、その位置の値を試せます。</translation>
    </message>
    <message>
        <source>Each dot is a real example.</source>
        <translation>点は実際のデータです。</translation>
    </message>
    <message>
        <source>A hollow one gets another answer, for its other measurements.</source>
        <translation>白抜きの点は、ほかの測定値のために別の答えになります。</translation>
    </message>
    <message>
        <source>Draw here</source>
        <translation>ここにかく</translation>
    </message>
    <message>
        <source>It sees {side} × {side} pixels</source>
        <translation>{side} × {side} 画素で見ています</translation>
    </message>
    <message>
        <source>With no names on top, the columns were taken to be: {columns}.</source>
        <translation>列名がないため、次の順の列として読みました：{columns}。</translation>
    </message>
    <message>
        <source>Row {line}: “{text}” cannot be read as {column}, so it counts as blank ({count} in all).</source>
        <translation>{line}行目：「{text}」は{column}の値として読めないため、空欄として扱います（全{count}か所）。</translation>
    </message>
    <message>
        <source>Row {line}: it does not know “{text}” for {column}, so it counts as blank ({count} in all).</source>
        <translation>{line}行目：{column}の「{text}」は学習していない値のため、空欄として扱います（全{count}か所）。</translation>
    </message>
    <message>
        <source>Row {line}: “{text}” is rare or new for {column}, so it counts as “other” ({count} in all).</source>
        <translation>{line}行目：{column}の「{text}」はまれな値か初めての値のため、「その他」として扱います（全{count}か所）。</translation>
    </message>
    <message>
        <source>Rows answered: {count}. Not sure: {unsure}.</source>
        <translation>{count}行に答えました。判断できない行：{unsure}行。</translation>
    </message>
    <message>
        <source>Not sure.</source>
        <translation>判断できません。</translation>
    </message>
    <message>
        <source>Row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Copy the answers</source>
        <translation>答えをコピー</translation>
    </message>
    <message>
        <source>Copied. Paste them beside your rows.</source>
        <translation>コピーしました。行の隣に貼り付けてください</translation>
    </message>
    <message>
        <source>Before learning: its weights are random</source>
        <translation>学習前: 重みはでたらめです</translation>
    </message>
    <message>
        <source>Nudges to its weights so far: {count:,}</source>
        <translation>重みを直した回数: {count:,}</translation>
    </message>
    <message>
        <source>Passes through its examples so far: {count:,}</source>
        <translation>データをひと通り見た回数: {count:,}</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>{items} and {count:,} more</source>
        <translation>{items} ほか {count:,} 件</translation>
    </message>
    <message>
        <source>The numbers are from a rehearsal. Your class&apos;s may differ a little.</source>
        <translation>数値はリハーサルのものです。授業では少し変わることがあります。</translation>
    </message>
    <message>
        <source>Page Down does whatever comes next, and Page Up goes back. F11 fills the screen.</source>
        <translation>Page Down で先へ進み、Page Up で戻ります。F11 で全画面になります。</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>発問</translation>
    </message>
    <message>
        <source>Then</source>
        <translation>解説</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>留意点</translation>
    </message>
    <message>
        <source>Lesson plans</source>
        <translation>授業の進め方</translation>
    </message>
    <message>
        <source>Beforehand, print each lesson&apos;s worksheet from its File menu.</source>
        <translation>前もって、各レッスンの「ファイル」メニューからワークシートを印刷しておきます。</translation>
    </message>
    <message>
        <source>{start}–{end} min</source>
        <translation>{start}〜{end}分</translation>
    </message>
    <message>
        <source>Each question has the number of its step on screen.</source>
        <translation>問題の番号は、画面のステップの番号と同じです。</translation>
    </message>
    <message>
        <source>Name:</source>
        <translation>名前：</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>解答</translation>
    </message>
    <message>
        <source>Multiply, and add up each column. Which kind gets the most points?</source>
        <translation>掛け算をして、列ごとに合計しましょう。最高点はどの種類ですか？</translation>
    </message>
    <message>
        <source>These weights are from another run than the screen&apos;s.</source>
        <translation>この重みは、画面とは別の回に学習したものです。</translation>
    </message>
    <message>
        <source>I think:</source>
        <translation>予想：</translation>
    </message>
    <message>
        <source>It turned out:</source>
        <translation>結果：</translation>
    </message>
    <message>
        <source>Its answer:</source>
        <translation>ネットワークの答え：</translation>
    </message>
    <message>
        <source>The details are in {file}.</source>
        <translation>詳細は {file} にあります。</translation>
    </message>
    <message>
        <source>iris-gui could not start ({reason}).</source>
        <translation>iris-gui を起動できませんでした（{reason}）。</translation>
    </message>
    <message>
        <source>iris-gui cannot load a library that Qt needs ({reason}).</source>
        <translation>Qt に必要なライブラリを読み込めません（{reason}）。</translation>
    </message>
    <message>
        <source>On Debian or Ubuntu, run:</source>
        <translation>Debian や Ubuntu では次を実行してください:</translation>
    </message>
    <message>
        <source>iris-gui found no display to open its window on. Start it from a desktop, connect with ssh -X, or use iris-cli, which needs no display.</source>
        <translation>ウィンドウを開くディスプレイが見つかりません。デスクトップから起動するか、ssh -X で接続するか、ディスプレイの要らない iris-cli を使ってください。</translation>
    </message>
    <message>
        <source>That change was overtaken by another. Please make it again.</source>
        <translation>別の変更と重なったため、反映されませんでした。もう一度操作してください。</translation>
    </message>
    <message>
        <source>Choose what to predict</source>
        <translation>予測する列の選択</translation>
    </message>
    <message>
        <source>Tick a column</source>
        <translation>使う列の変更</translation>
    </message>
    <message>
        <source>Choose the subjects</source>
        <translation>個体の列の選択</translation>
    </message>
    <message>
        <source>Choose the test rows</source>
        <translation>テスト行の選択</translation>
    </message>
    <message>
        <source>Make gaps of odd values</source>
        <translation>不自然な値を欠損値にする</translation>
    </message>
    <message>
        <source>Change the points</source>
        <translation>点の変更</translation>
    </message>
    <message>
        <source>Rename a class</source>
        <translation>クラス名の変更</translation>
    </message>
    <message>
        <source>Merge classes</source>
        <translation>クラスを統合</translation>
    </message>
    <message>
        <source>Preparing…</source>
        <translation>準備中…</translation>
    </message>
    <message>
        <source>This is the table of an earlier run. Make your change in the latest one.</source>
        <translation>これは以前の学習で使った表です。変更は最新の表で行ってください。</translation>
    </message>
    <message>
        <source>Back to the latest table</source>
        <translation>最新の表に戻る</translation>
    </message>
    <message>
        <source>A drawing holds {limit:,} dots. Erase some to draw more.</source>
        <translation>描ける点は {limit:,} 個までです。続けるには、いくつか消してください。</translation>
    </message>
    <message>
        <source>Draw</source>
        <translation>点を描く</translation>
    </message>
    <message>
        <source>Erase</source>
        <translation>点を消す</translation>
    </message>
    <message>
        <source>Clear the drawing</source>
        <translation>点をすべて消す</translation>
    </message>
    <message>
        <source>A few dots must stay. Draw others first.</source>
        <translation>点はいくつか残す必要があります。先にほかの点を描いてください。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>元に戻す</translation>
    </message>
    <message>
        <source>Add a drawing</source>
        <translation>絵を追加</translation>
    </message>
    <message>
        <source>Remove a drawing</source>
        <translation>絵を削除</translation>
    </message>
    <message>
        <source>Start blank</source>
        <translation>白紙から始める</translation>
    </message>
    <message>
        <source>kind {number}</source>
        <translation>種類 {number}</translation>
    </message>
    <message>
        <source>Add a kind</source>
        <translation>種類を追加</translation>
    </message>
    <message>
        <source>Remove a kind</source>
        <translation>種類を削除</translation>
    </message>
    <message>
        <source>Edit a weight</source>
        <translation>重みの編集</translation>
    </message>
    <message>
        <source>You are editing a copy. The run as it was trained is kept.</source>
        <translation>複製を編集しています。学習したままの結果も残っています。</translation>
    </message>
    <message>
        <source>Move the threshold</source>
        <translation>しきい値の変更</translation>
    </message>
    <message>
        <source>Rename a run</source>
        <translation>記録の名前の変更</translation>
    </message>
    <message>
        <source>Delete a run</source>
        <translation>記録の削除</translation>
    </message>
    <message>
        <source>Deleted the run “{name}”.</source>
        <translation>学習の記録「{name}」を削除しました。</translation>
    </message>
    <message>
        <source>Edit a cell</source>
        <translation>セルの編集</translation>
    </message>
    <message>
        <source>Take rows back</source>
        <translation>除外の取り消し</translation>
    </message>
    <message>
        <source>Leave rows out</source>
        <translation>行の除外</translation>
    </message>
    <message>
        <source>Treat as categories</source>
        <translation>カテゴリとして扱う</translation>
    </message>
    <message>
        <source>Treat as numbers</source>
        <translation>数値として扱う</translation>
    </message>
    <message>
        <source>Place a change</source>
        <translation>変更を適用</translation>
    </message>
    <message>
        <source>Place changes</source>
        <translation>変更をまとめて適用</translation>
    </message>
    <message>
        <source>Discard a change</source>
        <translation>変更を破棄</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>変更をまとめて破棄</translation>
    </message>
    <message>
        <source>Open as a new table instead</source>
        <translation>新しい表として開く</translation>
    </message>
    <message>
        <source>Add rows</source>
        <translation>行の追加</translation>
    </message>
    <message>
        <source>Teach a drawing</source>
        <translation>手書きを教える</translation>
    </message>
    <message>
        <source>Your drawing is now in the table as “{name}”, and the network has practised it.</source>
        <translation>書いたものを「{name}」として表に加え、ネットワークに練習させました。</translation>
    </message>
    <message>
        <source>Your unsaved work could not be kept, so it is still open. {reason}</source>
        <translation>未保存の作業を退避できなかったため、開いたままにしています。{reason}</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>名前を付けて保存…</translation>
    </message>
    <message>
        <source>Lose it and go on</source>
        <translation>破棄して続ける</translation>
    </message>
    <message>
        <source>Your text</source>
        <translation>あなたの文章</translation>
    </message>
    <message>
        <source>Treat as missing</source>
        <translation>欠損値にする</translation>
    </message>
    <message>
        <source>It is a real value</source>
        <translation>正しい値として使う</translation>
    </message>
    <message>
        <source>Read the rows as they are</source>
        <translation>行をそのまま読む</translation>
    </message>
    <message>
        <source>Merge them</source>
        <translation>統合する</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>読み込み中…</translation>
    </message>
    <message>
        <source>Reload the file</source>
        <translation>ファイルの再読み込み</translation>
    </message>
    <message>
        <source>Change the file format</source>
        <translation>ファイル形式の変更</translation>
    </message>
    <message>
        <source>The column to predict is gone, or cannot be learned. Check the new choice.</source>
        <translation>予測する列がなくなったか、学習に使えなくなりました。新しく選んだ列を確認してください。</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>表示</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>上書きする</translation>
    </message>
    <message>
        <source>Saved {file}.</source>
        <translation>{file} を保存しました。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>再読み込み</translation>
    </message>
    <message>
        <source>There is not enough memory for that.</source>
        <translation>メモリが足りません。</translation>
    </message>
    <message>
        <source>Something unexpected went wrong: {error}. The details are in {file}.</source>
        <translation>予期しないエラーが起きました: {error}。詳細は {file} にあります。</translation>
    </message>
    <message>
        <source>Which column should it predict?</source>
        <translation>どの列を予測しますか？</translation>
    </message>
    <message>
        <source>Yes: test on the latest</source>
        <translation>はい（最新の行でテスト）</translation>
    </message>
    <message>
        <source>No: test at random</source>
        <translation>いいえ（ランダムにテスト）</translation>
    </message>
    <message>
        <source>Their future</source>
        <translation>同じ対象の将来</translation>
    </message>
    <message>
        <source>New subjects</source>
        <translation>新しい対象</translation>
    </message>
    <message>
        <source>Do dates like 3/4/2024 begin with the day or with the month?</source>
        <translation>3/4/2024 のような日付は、日と月のどちらが先ですか？</translation>
    </message>
    <message>
        <source>Yes, use</source>
        <translation>はい、使う</translation>
    </message>
    <message>
        <source>No, leave out</source>
        <translation>いいえ、除外する</translation>
    </message>
    <message>
        <source>Leave out</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>Use anyway</source>
        <translation>それでも使う</translation>
    </message>
    <message>
        <source>Treat all {count} as missing</source>
        <translation>{count} 列すべて欠損値にする</translation>
    </message>
    <message>
        <source>Change settings</source>
        <translation>設定の変更</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>学習する</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>復元</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>破棄</translation>
    </message>
    <message>
        <source>Work that was not saved has been kept: {title}.</source>
        <translation>保存されなかった作業が残っています: {title}。</translation>
    </message>
    <message>
        <source>Classifying…</source>
        <translation>判定中…</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>保存中…</translation>
    </message>
    <message>
        <source>Sorting…</source>
        <translation>並べ替え中…</translation>
    </message>
    <message>
        <source>Copying…</source>
        <translation>コピー中…</translation>
    </message>
    <message>
        <source>(not ticked)</source>
        <translation>（チェックなし）</translation>
    </message>
    <message>
        <source>(not known)</source>
        <translation>（不明）</translation>
    </message>
    <message>
        <source>(other)</source>
        <translation>（その他）</translation>
    </message>
    <message>
        <source>(nothing ticked)</source>
        <translation>（選択なし）</translation>
    </message>
    <message>
        <source>season {number}</source>
        <translation>季節 {number}</translation>
    </message>
    <message>
        <source>time of day {number}</source>
        <translation>時刻 {number}</translation>
    </message>
    <message>
        <source>Monday</source>
        <translation>月曜日</translation>
    </message>
    <message>
        <source>Tuesday</source>
        <translation>火曜日</translation>
    </message>
    <message>
        <source>Wednesday</source>
        <translation>水曜日</translation>
    </message>
    <message>
        <source>Thursday</source>
        <translation>木曜日</translation>
    </message>
    <message>
        <source>Friday</source>
        <translation>金曜日</translation>
    </message>
    <message>
        <source>Saturday</source>
        <translation>土曜日</translation>
    </message>
    <message>
        <source>Sunday</source>
        <translation>日曜日</translation>
    </message>
    <message>
        <source>it is damaged</source>
        <translation>ファイルが壊れています</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>データ</translation>
    </message>
    <message>
        <source>flowers</source>
        <translation>花</translation>
    </message>
    <message>
        <source>penguins</source>
        <translation>ペンギン</translation>
    </message>
    <message>
        <source>cars</source>
        <translation>自動車</translation>
    </message>
    <message>
        <source>wines</source>
        <translation>ワイン</translation>
    </message>
    <message>
        <source>digits</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>pictures</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>letters</source>
        <translation>文字</translation>
    </message>
    <message>
        <source>dots</source>
        <translation>点</translation>
    </message>
    <message>
        <source>{count:,} rows</source>
        <translation>{count:,} 行</translation>
    </message>
    <message>
        <source>{count:,} flowers</source>
        <translation>{count:,} 本</translation>
    </message>
    <message>
        <source>{count:,} penguins</source>
        <translation>{count:,} 羽</translation>
    </message>
    <message>
        <source>{count:,} cars</source>
        <translation>{count:,} 台</translation>
    </message>
    <message>
        <source>{count:,} wines</source>
        <translation>{count:,} 本</translation>
    </message>
    <message>
        <source>{count:,} digits</source>
        <translation>{count:,} 枚</translation>
    </message>
    <message>
        <source>{count:,} pictures</source>
        <translation>{count:,} 枚</translation>
    </message>
    <message>
        <source>{count:,} letters</source>
        <translation>{count:,}文字</translation>
    </message>
    <message>
        <source>{count:,} dots</source>
        <translation>{count:,} 個</translation>
    </message>
    <message>
        <source>{count:,} test rows</source>
        <translation>テストデータ {count:,} 件</translation>
    </message>
    <message>
        <source>{count:,} test flowers</source>
        <translation>テスト用の花 {count:,} 本</translation>
    </message>
    <message>
        <source>{count:,} test penguins</source>
        <translation>テスト用のペンギン {count:,} 羽</translation>
    </message>
    <message>
        <source>{count:,} test cars</source>
        <translation>テスト用の自動車 {count:,} 台</translation>
    </message>
    <message>
        <source>{count:,} test wines</source>
        <translation>テスト用のワイン {count:,} 本</translation>
    </message>
    <message>
        <source>{count:,} test digits</source>
        <translation>テスト用の数字 {count:,} 枚</translation>
    </message>
    <message>
        <source>{count:,} test pictures</source>
        <translation>テスト用の画像 {count:,} 枚</translation>
    </message>
    <message>
        <source>{count:,} test letters</source>
        <translation>テスト{count:,}文字</translation>
    </message>
    <message>
        <source>{count:,} test dots</source>
        <translation>テスト用の点 {count:,} 個</translation>
    </message>
    <message>
        <source>Pixel {row}, {column}</source>
        <translation>画素 ({row}, {column})</translation>
    </message>
    <message>
        <source>setosa</source>
        <translation>セトサ</translation>
    </message>
    <message>
        <source>versicolor</source>
        <translation>バーシカラー</translation>
    </message>
    <message>
        <source>virginica</source>
        <translation>バージニカ</translation>
    </message>
    <message>
        <source>Sepal length</source>
        <translation>がく片の長さ</translation>
    </message>
    <message>
        <source>Sepal width</source>
        <translation>がく片の幅</translation>
    </message>
    <message>
        <source>Petal length</source>
        <translation>花びらの長さ</translation>
    </message>
    <message>
        <source>Petal width</source>
        <translation>花びらの幅</translation>
    </message>
    <message>
        <source>Species</source>
        <translation>種類</translation>
    </message>
    <message>
        <source>Adelie</source>
        <translation>アデリー</translation>
    </message>
    <message>
        <source>Chinstrap</source>
        <translation>ヒゲ</translation>
    </message>
    <message>
        <source>Gentoo</source>
        <translation>ジェンツー</translation>
    </message>
    <message>
        <source>Island</source>
        <translation>島</translation>
    </message>
    <message>
        <source>Bill length</source>
        <translation>くちばしの長さ</translation>
    </message>
    <message>
        <source>Bill depth</source>
        <translation>くちばしの高さ</translation>
    </message>
    <message>
        <source>Flipper length</source>
        <translation>翼の長さ</translation>
    </message>
    <message>
        <source>Body mass</source>
        <translation>体重</translation>
    </message>
    <message>
        <source>Sex</source>
        <translation>性別</translation>
    </message>
    <message>
        <source>Year</source>
        <translation>調査年</translation>
    </message>
    <message>
        <source>cultivar 1</source>
        <translation>品種 1</translation>
    </message>
    <message>
        <source>cultivar 2</source>
        <translation>品種 2</translation>
    </message>
    <message>
        <source>cultivar 3</source>
        <translation>品種 3</translation>
    </message>
    <message>
        <source>Alcohol</source>
        <translation>アルコール</translation>
    </message>
    <message>
        <source>Malic acid</source>
        <translation>リンゴ酸</translation>
    </message>
    <message>
        <source>Ash</source>
        <translation>灰分</translation>
    </message>
    <message>
        <source>Alkalinity of ash</source>
        <translation>灰のアルカリ度</translation>
    </message>
    <message>
        <source>Magnesium</source>
        <translation>マグネシウム</translation>
    </message>
    <message>
        <source>All phenols</source>
        <translation>総フェノール</translation>
    </message>
    <message>
        <source>Flavonoids</source>
        <translation>フラボノイド</translation>
    </message>
    <message>
        <source>Other phenols</source>
        <translation>他のフェノール</translation>
    </message>
    <message>
        <source>Proanthocyanins</source>
        <translation>プロアントシアニン</translation>
    </message>
    <message>
        <source>Colour intensity</source>
        <translation>色の濃さ</translation>
    </message>
    <message>
        <source>Hue</source>
        <translation>色合い</translation>
    </message>
    <message>
        <source>OD280/OD315</source>
        <translation>OD280/OD315</translation>
    </message>
    <message>
        <source>Proline</source>
        <translation>プロリン</translation>
    </message>
    <message>
        <source>Cultivar</source>
        <translation>品種</translation>
    </message>
    <message>
        <source>Digit</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Weight (lb)</source>
        <translation>車重（ポンド）</translation>
    </message>
    <message>
        <source>Horsepower</source>
        <translation>馬力</translation>
    </message>
    <message>
        <source>Cylinders</source>
        <translation>気筒数</translation>
    </message>
    <message>
        <source>Model year</source>
        <translation>年式</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>生産地</translation>
    </message>
    <message>
        <source>daisy</source>
        <translation>ヒナギク</translation>
    </message>
    <message>
        <source>dandelion</source>
        <translation>タンポポ</translation>
    </message>
    <message>
        <source>rose</source>
        <translation>バラ</translation>
    </message>
    <message>
        <source>sunflower</source>
        <translation>ヒマワリ</translation>
    </message>
    <message>
        <source>tulip</source>
        <translation>チューリップ</translation>
    </message>
    <message>
        <source>smiley</source>
        <translation>にこにこ顔</translation>
    </message>
    <message>
        <source>house</source>
        <translation>家</translation>
    </message>
    <message>
        <source>star</source>
        <translation>星</translation>
    </message>
    <message>
        <source>Word</source>
        <translation>単語</translation>
    </message>
    <message>
        <source>Three back</source>
        <translation>3つ前</translation>
    </message>
    <message>
        <source>Two back</source>
        <translation>2つ前</translation>
    </message>
    <message>
        <source>One back</source>
        <translation>1つ前</translation>
    </message>
    <message>
        <source>Next letter</source>
        <translation>次の文字</translation>
    </message>
    <message>
        <source>Miles per gallon</source>
        <translation>燃費</translation>
    </message>
    <message>
        <source>{name} is far outside the training data, which runs {low} to {high}.</source>
        <translation>{name}が学習データの範囲（{low}〜{high}）から大きく外れています。</translation>
    </message>
    <message>
        <source>It is unlike the training rows: {name} does not fit with its other values.</source>
        <translation>学習データと似ていません。{name}がほかの値と合いません。</translation>
    </message>
    <message>
        <source>Most of its values are missing.</source>
        <translation>値の大半が欠けています。</translation>
    </message>
    <message>
        <source>No answer stands out clearly.</source>
        <translation>はっきりした答えがありません。</translation>
    </message>
    <message>
        <source>A missing value was filled in: {name}.</source>
        <translation>欠損値を補いました: {name}。</translation>
    </message>
    <message>
        <source>Missing values were filled in: {name} and {count} more.</source>
        <translation>欠損値を補いました: {name} ほか {count} 個。</translation>
    </message>
    <message>
        <source>{name} is blank, as it was in some training rows.</source>
        <translation>{name} は空欄です。学習に使った行にも空欄がありました。</translation>
    </message>
    <message>
        <source>Some values are blank: {name} and {count} more.</source>
        <translation>空欄があります: {name} ほか {count} 個。</translation>
    </message>
    <message>
        <source>Write {name} like {example}.</source>
        <translation>{name} は {example} のように入力してください。</translation>
    </message>
    <message>
        <source>{name} is not a number.</source>
        <translation>{name}が数値ではありません。</translation>
    </message>
    <message>
        <source>Draw with the mouse or a finger.</source>
        <translation>マウスか指でかいてください。</translation>
    </message>
    <message>
        <source>That is too small to read.</source>
        <translation>小さすぎて読めません。</translation>
    </message>
    <message>
        <source>That looks like a scribble. Clear the pad and try again.</source>
        <translation>落書きのようです。消してから、もう一度書いてください。</translation>
    </message>
    <message>
        <source>That is much flatter than the pictures that it learned from.</source>
        <translation>学習した画像に比べて、横に平たすぎます。</translation>
    </message>
    <message>
        <source>That has too many lines to be a digit.</source>
        <translation>数字にしては線が多すぎます。</translation>
    </message>
    <message>
        <source>It is unlike the pictures that it learned from.</source>
        <translation>学習した画像のどれとも似ていません。</translation>
    </message>
    <message>
        <source>Rows set aside for having no class: {count:,} (line {lines}).</source>
        <translation>クラスがないため除外した行: {count:,} 行（{lines} 行目）。</translation>
    </message>
    <message>
        <source>Each gap ({count:,} in all) gets a typical value of the training rows.</source>
        <translation>欠損値（全 {count:,} 個）は、学習データの代表値で補います。</translation>
    </message>
    <message>
        <source>Rows in which half or more of the values are gaps: {count:,} (line {lines}).</source>
        <translation>値の半分以上が欠けている行が {count:,} 行あります（{lines} 行目）。</translation>
    </message>
    <message>
        <source>The class “{text}” has only one row (line {line}), so it cannot be tested. If it is a slip, rename it to the class that was meant.</source>
        <translation>クラス「{text}」は 1 行（{line} 行目）しかないため、テストできません。入力ミスなら、正しいクラス名に変更してください。</translation>
    </message>
    <message>
        <source>Some classes look like other spellings of one class: {names}. Until they are merged, each is learned as a class of its own.</source>
        <translation>同じクラスの表記ゆれと思われるものがあります: {names}。統合するまでは、別々のクラスとして学習します。</translation>
    </message>
    <message>
        <source>Rows set aside for having no number to predict: {count:,} (line {lines}).</source>
        <translation>予測する数値がないため除外した行: {count:,} 行（{lines} 行目）。</translation>
    </message>
    <message>
        <source>Read as tick boxes, where a blank means no: {columns}.</source>
        <translation>チェック欄（空欄は「いいえ」）として読んだ列: {columns}。</translation>
    </message>
    <message>
        <source>The rows belong to {count:,} subjects, named in {column}. Each subject is used for training or for testing, never both.</source>
        <translation>{column} によると、個体の数は {count:,} です。各個体は、学習かテストのどちらか一方だけに使います。</translation>
    </message>
    <message>
        <source>The rows belong to {count:,} subjects, named by the start of each id in {column}. Each subject is used for training or for testing, never both.</source>
        <translation>{column} の ID の先頭部分によると、個体の数は {count:,} です。各個体は、学習かテストのどちらか一方だけに使います。</translation>
    </message>
    <message>
        <source>The rows are taken as a series in time, by {column}. Only the latest rows make a fair test.</source>
        <translation>行を{column}の順に並ぶ時系列として扱います。公平なテストになるのは最新の行だけです。</translation>
    </message>
    <message>
        <source>The rows are taken as a series in time, in the file&apos;s order. Only the last rows make a fair test.</source>
        <translation>行をファイルの順に並ぶ時系列として扱います。公平なテストになるのは最後の行だけです。</translation>
    </message>
    <message>
        <source>The rows belong to {count:,} subjects, named in {column}. A test on the latest rows is about their own future, and not about new subjects.</source>
        <translation>行は{column}で示される {count:,} の対象に属します。最新の行でのテストでわかるのは同じ対象の将来についてで、新しい対象についてではありません。</translation>
    </message>
    <message>
        <source>Rows that repeat an earlier one: {count:,}. Copies stay together, so that none is tested after being learned.</source>
        <translation>重複する行: {count:,} 行。学習した行でテストしないよう、同じ側にまとめます。</translation>
    </message>
    <message>
        <source>Rows that repeat an earlier one: {count:,}. They look like common readings rather than copies, so they count as separate cases.</source>
        <translation>重複する行: {count:,} 行。複製ではなく、よくある測定値とみられるため、別々の例として扱います。</translation>
    </message>
    <message>
        <source>The rows look like repeated measurements of {count:,} specimens. Near-copies stay together, so that none is tested after its twin was learned.</source>
        <translation>{count:,} 個の試料を繰り返し測定した行のようです。ほぼ同じ行は一緒に扱うので、学習した行とそっくりの行でテストすることはありません。</translation>
    </message>
    <message>
        <source>Left out, as part of an exact sum or product that gives the answer: {columns}.</source>
        <translation>足すか掛けるかすると答えそのものになるため、使いません：{columns}。</translation>
    </message>
    <message>
        <source>Left out, because it is the answer in another unit or on another scale: {columns}.</source>
        <translation>答えを別の単位や尺度で表しただけなので、除外しました: {columns}。</translation>
    </message>
    <message>
        <source>Left out, because it is the class under other names: {columns}.</source>
        <translation>クラスを別の名前で表しただけなので、除外しました: {columns}。</translation>
    </message>
    <message>
        <source>Left out, because being blank or filled tells the class: {columns}.</source>
        <translation>空欄かどうかでクラスが分かってしまうので、除外しました: {columns}。</translation>
    </message>
    <message>
        <source>The answer follows almost entirely from {columns}. That is a fair test only if it will be known when the answer is needed.</source>
        <translation>答えは {columns} だけでほぼ決まります。答えが必要な時点でその値が分かっている場合に限り、公正なテストになります。</translation>
    </message>
    <message>
        <source>The answer follows almost entirely from {columns}, which you chose to use.</source>
        <translation>答えは、使うように指定された {columns} だけでほぼ決まります。</translation>
    </message>
    <message>
        <source>Far from every other value in {column}: {names} (line {lines}). If that is a slip, correct it or make it a gap.</source>
        <translation>{column} に、ほかと大きく離れた値があります: {names}（{lines} 行目）。入力ミスなら、直すか欠損値にしてください。</translation>
    </message>
    <message>
        <source>In {column}, {names} stands apart from the other values and may be a code for a gap (line {lines}).</source>
        <translation>{column} の {names} はほかの値から離れており、欠損を表すコードかもしれません（{lines} 行目）。</translation>
    </message>
    <message>
        <source>In {column}, 0 stands apart from the other values, so its zeros may be gaps (line {lines}).</source>
        <translation>{column} の 0 はほかの値から離れており、欠損かもしれません（{lines} 行目）。</translation>
    </message>
    <message>
        <source>In {column}, {names} counts as a gap, in new rows too.</source>
        <translation>{column} の {names} は、新しい行でも欠損値として扱います。</translation>
    </message>
    <message>
        <source>Rows that you edited: {count:,} (line {lines}).</source>
        <translation>編集した行: {count:,} 行（{lines} 行目）。</translation>
    </message>
    <message>
        <source>Rows that you left out: {count:,} (line {lines}).</source>
        <translation>手動で除外した行: {count:,} 行（{lines} 行目）。</translation>
    </message>
    <message>
        <source>Rows that you added: {count:,} (line {lines}).</source>
        <translation>追加した行: {count:,} 行（{lines} 行目）。</translation>
    </message>
    <message>
        <source>The numbers in {column} count as categories.</source>
        <translation>{column} の数値は、カテゴリとして扱います。</translation>
    </message>
    <message>
        <source>The categories in {column} count as numbers.</source>
        <translation>{column} のカテゴリは、数値として扱います。</translation>
    </message>
    <message>
        <source>Changes of yours that have no certain place in this table, and are not applied: {count:,}.</source>
        <translation>この表のどこに当たるか確定できず、適用していない変更: {count:,} 件。</translation>
    </message>
    <message>
        <source>That change needs a column that the table no longer has, or has in another form: {columns}.</source>
        <translation>この変更に必要な列が表からなくなったか、形式が変わっています: {columns}。</translation>
    </message>
    <message>
        <source>“{text}” is not a number like the rest of {column}, so nothing changed. Type a number, or nothing for a gap.</source>
        <translation>{column} は数値の列ですが、「{text}」は数値ではないため変更しませんでした。数値を入力するか、欠損なら空欄にしてください。</translation>
    </message>
    <message>
        <source>“{text}” is not written like the rest of {column}, so nothing changed. Type something like {example}, or nothing for a gap.</source>
        <translation>「{text}」は {column} のほかの値と書き方が違うため、変更しませんでした。{example} のように入力してください。欠損にするには空欄にします。</translation>
    </message>
    <message>
        <source>In {column}, does “{text}” begin with the day or with the month?</source>
        <translation>{column} の「{text}」は、日と月のどちらが先ですか？</translation>
    </message>
    <message>
        <source>There is no class “{text}”, so nothing changed. The classes are: {names}.</source>
        <translation>クラス「{text}」はないため、変更しませんでした。クラスは次のとおりです: {names}。</translation>
    </message>
    <message>
        <source>In {column}, the class seems to be written only on the first row of each group. Fill it down, so that every row has its class.</source>
        <translation>{column} では、クラスが各グループの最初の行にしか書かれていないようです。下へコピーして、すべての行に入れてください。</translation>
    </message>
    <message>
        <source>The table has only one column. Check the separator, and that each row was not saved into a single cell.</source>
        <translation>表に列が 1 つしかありません。区切り文字が正しいか、1 行全体が 1 つのセルに入っていないか確認してください。</translation>
    </message>
    <message>
        <source>The target in {column} is not one column of numbers, so it can only be learned as classes.</source>
        <translation>予測対象の {column} は 1 列の数値ではないため、クラスとしてしか学習できません。</translation>
    </message>
    <message>
        <source>A network predicts one column at a time: train one for each of {columns}. Several columns can be named together only if their 0s and 1s code one class.</source>
        <translation>ネットワークが予測できるのは一度に 1 列です。{columns} のそれぞれで学習してください。複数の列をまとめて指定できるのは、0 と 1 で 1 つのクラスを表す場合だけです。</translation>
    </message>
    <message>
        <source>Every row has the same number in {column}, so there is nothing to learn.</source>
        <translation>{column} はすべての行で同じ数値なので、学習できません。</translation>
    </message>
    <message>
        <source>The subjects cannot be named by {column}, because that is the column to predict.</source>
        <translation>{column} は予測する列なので、個体を表す列にはできません。</translation>
    </message>
    <message>
        <source>The rows cannot be split by {column}. That needs at least {limit} subjects, none of them with more than half of the rows.</source>
        <translation>{column} では行を分けられません。個体が {limit} 以上あり、どの個体も全行の半分以下である必要があります。</translation>
    </message>
    <message>
        <source>The rows cannot be put in order of time by {column}. That needs dates or numbers that differ between rows.</source>
        <translation>{column}では行を時間順に並べられません。行によって異なる日付か数値が必要です。</translation>
    </message>
    <message>
        <source>The rows cannot be put in order of time by {column}, because that is the column to predict.</source>
        <translation>{column}は予測する列なので、行を時間順に並べるのには使えません。</translation>
    </message>
    <message>
        <source>With {count:,} different values, {column} is past the limit of {limit} classes.</source>
        <translation>{column} には値が {count:,} 種類あり、クラス数の上限 {limit} を超えています。</translation>
    </message>
    <message>
        <source>Which column is the class, or the number to predict? It could be: {options}.</source>
        <translation>予測するクラスや数値は、どの列ですか？ 候補: {options}。</translation>
    </message>
    <message>
        <source>No column looks like a class, which has a few values that repeat, or like a number to predict.</source>
        <translation>クラス（少数の値がくり返す列）や、予測する数値らしい列が見つかりません。</translation>
    </message>
    <message>
        <source>There is no column “{text}”. The columns are: {columns}.</source>
        <translation>列「{text}」はありません。列は次のとおりです: {columns}。</translation>
    </message>
    <message>
        <source>With {count:,} different numbers, {column} is a continuous measurement, not a class. Predict it as a number, or choose a column with a few values that repeat.</source>
        <translation>{column} には数値が {count:,} 種類あり、クラスではなく連続した測定値です。数値として予測するか、少数の値がくり返す列を選んでください。</translation>
    </message>
    <message>
        <source>Every class in {column} has only one row. Choose a column whose values repeat.</source>
        <translation>{column} のクラスはどれも 1 行しかありません。値がくり返す列を選んでください。</translation>
    </message>
    <message>
        <source>There is at most a single class in {column}. Learning needs two classes or more.</source>
        <translation>{column} にはクラスが 1 つ以下しかありません。学習には 2 つ以上必要です。</translation>
    </message>
    <message>
        <source>There are too few rows with a class or number to predict ({count}). Learning and testing need at least {limit}, and for classes, two or more of one class.</source>
        <translation>予測するクラスや数値のある行が少なすぎます（{count} 行）。学習とテストには {limit} 行以上が必要で、クラスの場合は同じクラスの行も 2 行以上必要です。</translation>
    </message>
    <message>
        <source>Apart from the one to predict, no column is left to learn from.</source>
        <translation>予測する列のほかに、学習に使える列がありません。</translation>
    </message>
    <message>
        <source>There are more than {limit} different words in {column}, too many to learn from.</source>
        <translation>{column} には語が {limit} 種類より多くあり、学習には使えません。</translation>
    </message>
    <message>
        <source>Left out because {reason}: {columns}.</source>
        <translation>使わない列（{reason}）: {columns}。</translation>
    </message>
    <message>
        <source>{count} classes, of {low:,} to {high:,} rows each</source>
        <translation>{count} クラス（各 {low:,}〜{high:,} 行）</translation>
    </message>
    <message>
        <source>A number from {low} to {high}</source>
        <translation>{low} から {high} までの数値</translation>
    </message>
    <message>
        <source>On the latest {test}, from {time} on. It learns from the earlier {train}.</source>
        <translation>{time} 以降の最新の{test}でテストします。それより前の {train} 件から学習します。</translation>
    </message>
    <message>
        <source>On {test}, from whole words that it never sees in training.</source>
        <translation>学習では見せない単語の{test}でテストします。</translation>
    </message>
    <message>
        <source>On {test}, kept back by “{column}”: no subject is both learned and tested.</source>
        <translation>「{column}」ごとに取り分けた {test}で。同じ対象を学習とテストの両方には使いません。</translation>
    </message>
    <message>
        <source>On {test}, kept back by specimen: near-copies of a row stay together.</source>
        <translation>試料ごとに取り分けた {test}で。ほぼ同じ行は一緒に扱います。</translation>
    </message>
    <message>
        <source>On {test}, kept back at random. It learns from the other {train}.</source>
        <translation>ランダムに取り分けた {test}で。残りの {train} 件で学習します。</translation>
    </message>
    <message>
        <source>On {test}, the last of each class. It learns from the other {train}.</source>
        <translation>各クラスの末尾の {test}で。残りの {train} 件で学習します。</translation>
    </message>
    <message>
        <source>On {test}, the last in the table. It learns from the other {train}.</source>
        <translation>表の末尾の {test}で。残りの {train} 件で学習します。</translation>
    </message>
    <message>
        <source>{columns}: {reason}</source>
        <translation>{columns}: {reason}</translation>
    </message>
    <message>
        <source>Rows with nothing to predict: {count:,}</source>
        <translation>予測する値がない行: {count:,}</translation>
    </message>
    <message>
        <source>Rows that you left out: {count:,}</source>
        <translation>手動で除外した行: {count:,}</translation>
    </message>
    <message>
        <source>Nothing. Every row and column is used.</source>
        <translation>ありません。すべての行と列を使います。</translation>
    </message>
    <message>
        <source>{text} (and {count} more)</source>
        <translation>{text}（ほか {count} 件）</translation>
    </message>
    <message>
        <source>it is empty</source>
        <translation>空の列</translation>
    </message>
    <message>
        <source>it is constant</source>
        <translation>値が一定</translation>
    </message>
    <message>
        <source>it is an identifier or row number</source>
        <translation>ID または行番号</translation>
    </message>
    <message>
        <source>it holds dates or times</source>
        <translation>日付または時刻</translation>
    </message>
    <message>
        <source>it is free text</source>
        <translation>自由記述</translation>
    </message>
    <message>
        <source>it is a copy of the column to predict</source>
        <translation>予測する列と同じ内容</translation>
    </message>
    <message>
        <source>the file marks it as not for learning</source>
        <translation>ファイルで学習対象外と指定</translation>
    </message>
    <message>
        <source>you unticked it</source>
        <translation>チェックを外した列</translation>
    </message>
    <message>
        <source>it had nothing to learn from before your changes</source>
        <translation>変更前は学習に使える値がなかった</translation>
    </message>
    <message>
        <source>it gives the answer away</source>
        <translation>答えが漏れている</translation>
    </message>
    <message>
        <source>it names people</source>
        <translation>人名が入っている</translation>
    </message>
    <message>
        <source>it names the subject of each row</source>
        <translation>個体を表す列</translation>
    </message>
    <message>
        <source>The class is “{label}”: {classes}.</source>
        <translation>クラスは「{label}」です: {classes}。</translation>
    </message>
    <message>
        <source>The number to predict is “{name}”, from {low} to {high}.</source>
        <translation>予測する数値は「{name}」で、範囲は {low}〜{high} です。</translation>
    </message>
    <message>
        <source>Its likely ranges held {share} of the time, where they aim for 90%.</source>
        <translation>予想範囲に収まったのは {share} でした（目標は 90%）。</translation>
    </message>
    <message>
        <source>It answers “{name}” too often.</source>
        <translation>「{name}」と答えることが多すぎます。</translation>
    </message>
    <message>
        <source>It answers “{name}” too seldom.</source>
        <translation>「{name}」と答えることが少なすぎます。</translation>
    </message>
    <message>
        <source>Its answers run neither clearly high nor clearly low.</source>
        <translation>答えに高め・低めのはっきりした偏りはありません。</translation>
    </message>
    <message>
        <source>Its answers run high, by {size} on average.</source>
        <translation>答えは平均で {size} 高めです。</translation>
    </message>
    <message>
        <source>Its answers run low, by {size} on average.</source>
        <translation>答えは平均で {size} 低めです。</translation>
    </message>
    <message>
        <source>{name} (higher)</source>
        <translation>{name}（上昇）</translation>
    </message>
    <message>
        <source>{name} (lower)</source>
        <translation>{name}（低下）</translation>
    </message>
    <message>
        <source>Drifted from the training rows: {columns}.</source>
        <translation>学習した行から変化した列：{columns}。</translation>
    </message>
    <message>
        <source>Added a row as line {line}.</source>
        <translation>{line} 行目に 1 行追加しました。</translation>
    </message>
    <message>
        <source>Added {count:,} rows, from line {line} on.</source>
        <translation>{line} 行目から {count:,} 行を追加しました。</translation>
    </message>
    <message>
        <source>New classes: {names}.</source>
        <translation>新しいクラス: {names}。</translation>
    </message>
    <message>
        <source>{file} has changed on disk. Reloading keeps your columns, settings and runs.</source>
        <translation>{file} が変更されました。再読み込みしても、列の選択、設定、学習の記録は残ります。</translation>
    </message>
    <message>
        <source>Your edits stay too. Any whose row is in doubt are listed for you.</source>
        <translation>編集内容も残ります。どの行か確定できないものは一覧に表示します。</translation>
    </message>
    <message>
        <source>Read {file} again: {count:,} rows.</source>
        <translation>{file} を読み直しました（{count:,} 行）。</translation>
    </message>
    <message>
        <source>Changes of yours that could not be placed, and wait on the Data page: {count:,}.</source>
        <translation>適用先を確定できなかった変更が {count:,} 件あります。「データ」ページで確認してください。</translation>
    </message>
    <message>
        <source>It now also learns from: {columns}.</source>
        <translation>新たに学習に使う列: {columns}。</translation>
    </message>
    <message>
        <source>You unticked a column that is gone</source>
        <translation>チェックを外した列が見つかりません</translation>
    </message>
    <message>
        <source>You changed how a column that is gone is read</source>
        <translation>読み方を変えた列が見つかりません</translation>
    </message>
    <message>
        <source>You added a row</source>
        <translation>追加した行</translation>
    </message>
    <message>
        <source>gap</source>
        <translation>欠損</translation>
    </message>
    <message>
        <source>Was line {line}: {cells}</source>
        <translation>元は {line} 行目: {cells}</translation>
    </message>
    <message>
        <source>In the sheet “{sheet}”. {origin}</source>
        <translation>シート「{sheet}」。{origin}</translation>
    </message>
    <message>
        <source>Earlier table: {count:,} rows</source>
        <translation>以前の表（{count:,} 行）</translation>
    </message>
    <message>
        <source>Trained on an earlier table: run {numbers}.</source>
        <translation>以前の表で学習した記録: {numbers}。</translation>
    </message>
    <message>
        <source>For speed, each fold learned from a sample: {rows:,} of {available:,} rows. With all of them it may do better.</source>
        <translation>時間短縮のため、各分割では {available:,} 行から抜き出した {rows:,} 行で学習しました。全行を使うと成績が上がることがあります。</translation>
    </message>
    <message>
        <source>For speed, each start learned from a sample: {rows:,} of {available:,} rows. With all of them the scores may be better, and closer together.</source>
        <translation>時間短縮のため、各回とも {available:,} 行から抜き出した {rows:,} 行で学習しました。全行を使うと成績が上がり、ばらつきも小さくなることがあります。</translation>
    </message>
    <message>
        <source>For speed, this used a sample: {rows:,} of {available:,} training rows. With all of them a lower rate may do as well.</source>
        <translation>時間短縮のため、学習データ {available:,} 行から抜き出した {rows:,} 行を使いました。全行を使うなら、もっと低い学習率でも十分なことがあります。</translation>
    </message>
    <message>
        <source>For speed, this used a sample: {rows:,} of {available:,} test rows.</source>
        <translation>時間短縮のため、テストデータ {available:,} 行から抜き出した {rows:,} 行を使いました。</translation>
    </message>
    <message>
        <source>It was made with other rows or columns.</source>
        <translation>別の行または列で求めた結果です。</translation>
    </message>
    <message>
        <source>It was measured on other weights.</source>
        <translation>別の重みで測った結果です。</translation>
    </message>
    <message>
        <source>It was made with other settings ({settings}).</source>
        <translation>別の設定（{settings}）で求めた結果です。</translation>
    </message>
    <message>
        <source>It was made with other test rows.</source>
        <translation>別のテスト行で求めた結果です。</translation>
    </message>
    <message>
        <source>It does not cover weights that were edited by hand.</source>
        <translation>手で編集した重みには当てはまりません。</translation>
    </message>
    <message>
        <source>It does not cover learning on as rows were added.</source>
        <translation>行を追加しながら続けた学習には当てはまりません。</translation>
    </message>
    <message>
        <source>It does not cover a moment in the middle of training.</source>
        <translation>学習の途中の時点には当てはまりません。</translation>
    </message>
    <message>
        <source>It was made with another number of epochs ({then:,}, not {now:,}).</source>
        <translation>別のエポック数（{now:,} ではなく {then:,}）で求めた結果です。</translation>
    </message>
    <message>
        <source>It was made with another threshold.</source>
        <translation>別のしきい値で求めた結果です。</translation>
    </message>
    <message>
        <source>Skipped as damaged, or not a picture: {names}.</source>
        <translation>壊れているか画像ではないため、読み飛ばしました: {names}。</translation>
    </message>
    <message>
        <source>Skipped as larger than {limit} megapixels: {names}.</source>
        <translation>{limit} メガピクセルを超えるため、読み飛ばしました: {names}。</translation>
    </message>
    <message>
        <source>A picture may have at most {limit} megapixels.</source>
        <translation>画像は {limit} メガピクセルまでです。</translation>
    </message>
    <message>
        <source>A folder of pictures may hold {limit:,} files at most.</source>
        <translation>画像のフォルダーに入れられるファイルは {limit:,} 個までです。</translation>
    </message>
    <message>
        <source>No picture could be read. JPEG, PNG, WebP, HEIC, GIF, BMP and TIFF files can be.</source>
        <translation>読める画像がありません。読めるのは JPEG、PNG、WebP、HEIC、GIF、BMP、TIFF です。</translation>
    </message>
    <message>
        <source>Not used, because they are in no subfolder: {names}.</source>
        <translation>サブフォルダーに入っていないため、使いません: {names}。</translation>
    </message>
    <message>
        <source>Near-identical shots stay together, all in training or all in the test (repeats: {count:,}).</source>
        <translation>ほとんど同じ写真は、まとめて学習用かテスト用のどちらかに入れます（重複: {count:,} 枚）。</translation>
    </message>
    <message>
        <source>So many shots are nearly identical that the test has near copies of training pictures, and the score will be too good. Add pictures from other angles and places.</source>
        <translation>ほとんど同じ写真が多く、学習用とそっくりな写真がテストにも入るため、成績が良く出すぎます。別の角度や場所の写真を加えてください。</translation>
    </message>
    <message>
        <source>To learn from pictures, open a folder that has a subfolder for each kind: at least two kinds, with a few pictures each.</source>
        <translation>画像から学習するには、種類ごとのサブフォルダーがあるフォルダーを開いてください。2 種類以上、それぞれ数枚が必要です。</translation>
    </message>
    <message>
        <source>Pictures have no columns to choose or to explain by. Their subfolders name the kinds.</source>
        <translation>画像には、選んだり説明に使ったりする列がありません。種類はサブフォルダーの名前で決まります。</translation>
    </message>
    <message>
        <source>This network takes pictures: give it one, or a folder of them.</source>
        <translation>このネットワークの入力は画像です。画像か、画像のフォルダーを渡してください。</translation>
    </message>
    <message>
        <source>This network learned from a table, so it cannot take pictures.</source>
        <translation>このネットワークは表から学習したため、画像は扱えません。</translation>
    </message>
    <message>
        <source>This export cannot carry the pretrained first stage, without which the network cannot see a picture. Save a project instead, which the window, the command line and Python all open.</source>
        <translation>この形式には学習済みの前段を入れられず、前段がないとネットワークは画像を見られません。代わりにプロジェクトを保存してください。ウィンドウ、コマンドライン、Python のどれでも開けます。</translation>
    </message>
    <message>
        <source>Can it learn to name what you draw?</source>
        <translation>あなたが描いた絵を当てられるようになるでしょうか？</translation>
    </message>
    <message>
        <source>Can it learn to tell {count:,} kinds of photograph apart?</source>
        <translation>{count:,} 種類の写真を見分けられるようになるでしょうか？</translation>
    </message>
    <message>
        <source>The first stage was trained by others, on other pictures, and stays fixed. What you watch is the last part learning.</source>
        <translation>前段は、ほかの人が別の画像で学習させたもので、変わりません。ここで学習するのは最後の部分だけです。</translation>
    </message>
    <message>
        <source>The kinds of picture are: {classes}.</source>
        <translation>画像の種類: {classes}。</translation>
    </message>
    <message>
        <source>A fixed first stage, trained by others on other pictures, turns the middle square of each picture into {count} numbers. The network learns from those.</source>
        <translation>ほかの人が別の画像で学習させた前段が、画像の中央の正方形を {count} 個の数値に変えます。ネットワークはその数値から学習します。</translation>
    </message>
    <message>
        <source>It learns from {train:,}. The {test:,} marked “test” are kept back to test it.</source>
        <translation>{train:,} 枚から学習します。「テスト用」の印の {test:,} 枚は、テストのために取っておきます。</translation>
    </message>
    <message>
        <source>It starts to learn once two kinds have two drawings each.</source>
        <translation>2 種類に 2 枚ずつ描くと、学習が始まります。</translation>
    </message>
    <message>
        <source>A feed-forward neural network was trained with iris-gui {version} to classify {rows:,} images from {features:,} inputs each.</source>
        <translation>iris-gui {version} を用い、{rows:,} 枚の画像をそれぞれ {features:,} 個の入力から分類する順伝播型ニューラルネットワークを学習させた。</translation>
    </message>
    <message>
        <source>Those were the pooled features of a frozen MobileNetV3-Small that was pretrained on ImageNet-1k (timm/mobilenetv3_small_100.lamb_in1k), from a 224 × 224 centre crop of each image, scaled to a mean square of 1.</source>
        <translation>入力には、ImageNet-1k で事前学習し重みを固定した MobileNetV3-Small（timm/mobilenetv3_small_100.lamb_in1k）が各画像の中央 224 × 224 から得たプーリング後の特徴量を、二乗平均が 1 になるように揃えて用いた。</translation>
    </message>
    <message>
        <source>Cross-validate again to see which labels may be wrong.</source>
        <translation>どの行のクラスが誤りかもしれないかを見るには、もう一度交差検証してください。</translation>
    </message>
    <message>
        <source>None of the {total:,} rows stands out as wrong.</source>
        <translation>{total:,} 行のうち、誤りが疑われる行はありません。</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} rows may have the wrong label.</source>
        <translation>{total:,} 行のうち {count:,} 行は、クラスが誤っているかもしれません。</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} rows lie far from the network&apos;s answer.</source>
        <translation>{total:,} 行のうち {count:,} 行は、ネットワークの答えから大きく外れています。</translation>
    </message>
    <message>
        <source>Check your records: some may just be hard cases.</source>
        <translation>難しい例にすぎないこともあるので、元の記録を確かめてください。</translation>
    </message>
    <message>
        <source>But the network is often wrong on this table, so most may just be hard cases.</source>
        <translation>ただし、この表ではネットワークもよく間違えるため、多くは難しい例にすぎないかもしれません。</translation>
    </message>
    <message>
        <source>Leaving out or correcting {count:,} of the tested rows improved this from {before}.</source>
        <translation>テストした行のうち {count:,} 行を除外・修正した結果です（元のままなら {before}）。</translation>
    </message>
    <message>
        <source>Their lines, the likeliest first: {lines}.</source>
        <translation>疑わしい順の行番号: {lines}。</translation>
    </message>
    <message>
        <source>“{name}”</source>
        <translation>「{name}」</translation>
    </message>
    <message>
        <source>This counts on {columns}, which may give the answer away. {score}</source>
        <translation>答えを漏らしているかもしれない{columns}を使った結果です。{score}</translation>
    </message>
    <message>
        <source>Without {columns}: {score}</source>
        <translation>{columns}なし: {score}</translation>
    </message>
    <message>
        <source>Without {columns} it could only guess: {score}</source>
        <translation>{columns}なしでは当て推量しかできません: {score}</translation>
    </message>
    <message>
        <source>{without}. With it: {score}</source>
        <translation>{without}。使った場合: {score}</translation>
    </message>
    <message>
        <source>{without}. With them: {score}</source>
        <translation>{without}。使った場合: {score}</translation>
    </message>
    <message>
        <source>{score}. {caveat}</source>
        <translation>{score}。{caveat}</translation>
    </message>
    <message>
        <source>Without it: {score}</source>
        <translation>使わない場合: {score}</translation>
    </message>
    <message>
        <source>Without them: {score}</source>
        <translation>使わない場合: {score}</translation>
    </message>
    <message>
        <source>With {columns}: {score}</source>
        <translation>{columns}あり: {score}</translation>
    </message>
    <message>
        <source>{figure} without {columns}</source>
        <translation>{columns} を除いた{figure}</translation>
    </message>
    <message>
        <source>{columns} all but decides the answer. Will it be known when the answer is needed?</source>
        <translation>答えは{columns}だけでほぼ決まります。答えが必要な時点で、その値は分かっていますか？</translation>
    </message>
    <message>
        <source>{columns} all but decide the answer. Will they be known when it is needed?</source>
        <translation>答えは{columns}だけでほぼ決まります。答えが必要な時点で、それらの値は分かっていますか？</translation>
    </message>
    <message>
        <source>If {columns} will be known when the answer is needed, say so with --use. If not, give --leave-out.</source>
        <translation>答えが必要な時点で{columns}が分かっているなら --use を、分からないなら --leave-out を指定してください。</translation>
    </message>
    <message>
        <source>All other figures here are with {columns}. They hold only if that will be known when the answer is needed.</source>
        <translation>ここにあるほかの数値は、すべて{columns}を使ったものです。答えが必要な時点でその値が分かっている場合にだけ成り立ちます。</translation>
    </message>
    <message>
        <source>Screening of the training rows for target leakage excluded {columns}.</source>
        <translation>学習用の行で目的変数のリークを調べ、{columns}を除外した。</translation>
    </message>
    <message>
        <source>In the training rows, the target was almost fully determined by {columns}.</source>
        <translation>学習用の行では、目的変数は{columns}によってほぼ決まっていた。</translation>
    </message>
    <message>
        <source>{verdict}.</source>
        <translation>{verdict}。</translation>
    </message>
    <message>
        <source>That text is too long. Paste at most {limit:,} characters.</source>
        <translation>文章が長すぎます。{limit:,}文字までにしてください。</translation>
    </message>
    <message>
        <source>It needs at least {limit} different words or phrases, and that text has {count}. A few hundred work much better.</source>
        <translation>異なる単語や句が{limit}個以上必要ですが、この文章には{count}個しかありません。数百個あると、ずっとうまくいきます。</translation>
    </message>
    <message>
        <source>end</source>
        <translation>終</translation>
    </message>
    <message>
        <source>Error {loss:.2f} on {count:,} test letters; guessing gets {guessed:.2f}</source>
        <translation>テスト{count:,}文字の誤差は{loss:.2f}（当てずっぽうなら{guessed:.2f}）</translation>
    </message>
    <message>
        <source>No better than guessing. {score}</source>
        <translation>当てずっぽう以下の成績です。{score}</translation>
    </message>
    <message>
        <source>Not clearly better than guessing. {score}</source>
        <translation>当てずっぽうと大差ありません。{score}</translation>
    </message>
    <message>
        <source>It does far better on its training words than on new ones. A longer text helps.</source>
        <translation>学習した単語に比べて、新しい単語の成績が大きく落ちています。文章を長くすると改善します。</translation>
    </message>
    <message>
        <source>The error is the log loss. It is as unsure as if it chose among {sides:.1f} letters; guessing by how common each letter is leaves {guessed:.1f}.</source>
        <translation>誤差は対数損失です。迷いの大きさは{sides:.1f}択に相当します。文字の出やすさだけで当てずっぽうに選ぶと{guessed:.1f}択です。</translation>
    </message>
    <message>
        <source>column {number}</source>
        <translation>列 {number}</translation>
    </message>
    <message>
        <source>Component {number}</source>
        <translation>主成分 {number}</translation>
    </message>
    <message>
        <source>was missing</source>
        <translation>欠損だったか</translation>
    </message>
    <message>
        <source>Hidden {unit}</source>
        <translation>隠れ {unit}</translation>
    </message>
    <message>
        <source>Inputs → Hidden layer</source>
        <translation>入力 → 隠れ層</translation>
    </message>
    <message>
        <source>Hidden layer → Outputs</source>
        <translation>隠れ層 → 出力</translation>
    </message>
    <message>
        <source>Hidden layer {number}</source>
        <translation>隠れ層 {number}</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Network {number} of {count}</source>
        <translation>ネットワーク {number} / {count}</translation>
    </message>
    <message>
        <source>Iris</source>
        <translation>アヤメ</translation>
    </message>
    <message>
        <source>Handwritten digits</source>
        <translation>手書き数字</translation>
    </message>
    <message>
        <source>Photographs of flowers</source>
        <translation>花の写真</translation>
    </message>
    <message>
        <source>Your own sketches</source>
        <translation>自分で描いた絵</translation>
    </message>
    <message>
        <source>Letters of names</source>
        <translation>名前の文字</translation>
    </message>
    <message>
        <source>Penguins</source>
        <translation>ペンギン</translation>
    </message>
    <message>
        <source>Wine</source>
        <translation>ワイン</translation>
    </message>
    <message>
        <source>Cars</source>
        <translation>自動車</translation>
    </message>
    <message>
        <source>XOR</source>
        <translation>XOR</translation>
    </message>
    <message>
        <source>Circles</source>
        <translation>同心円</translation>
    </message>
    <message>
        <source>Spirals</source>
        <translation>渦巻き</translation>
    </message>
    <message>
        <source>Noisy curve</source>
        <translation>ばらつきのある曲線</translation>
    </message>
    <message>
        <source>Draw your own</source>
        <translation>自分で描く</translation>
    </message>
    <message>
        <source>{name}, {rows}</source>
        <translation>{name}（{rows}）</translation>
    </message>
    <message>
        <source>for standardised inputs</source>
        <translation>標準化した入力に対する値</translation>
    </message>
    <message>
        <source>for raw measurements</source>
        <translation>元の測定値に対する値</translation>
    </message>
    <message>
        <source>Sum</source>
        <translation>合計</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>出力</translation>
    </message>
    <message>
        <source>Blame</source>
        <translation>逆伝播</translation>
    </message>
    <message>
        <source>Update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Coming next: epoch {epoch:,}, update {number:,} of {count:,} · line {line}, really {truth}</source>
        <translation>次の更新: エポック {epoch:,} の {number:,} 回目（全 {count:,} 回）。データは {line} 行目の{truth}</translation>
    </message>
    <message>
        <source>The row has passed the hidden layer. Its outputs, and a constant 1 for the bias, are the inputs of “{name}”.</source>
        <translation>この行は隠れ層を通りました。隠れ層の出力と、バイアス用の定数1が「{name}」の入力になります。</translation>
    </message>
    <message>
        <source>The values go in, standardised: 0 is average, and 1 is one standard deviation above it. The bias, which is always added, gets a constant 1.</source>
        <translation>値は標準化して入力します。0は平均、1は平均より標準偏差1つ分大きい値です。いつも足す数（バイアス）には定数1が入ります。</translation>
    </message>
    <message>
        <source>The measurements go in just as they are. The bias gets a constant 1.</source>
        <translation>測定値はそのまま入力します。いつも足す数（バイアス）には定数1が入ります。</translation>
    </message>
    <message>
        <source>Each input is multiplied by its weight towards “{name}”. The products add up to {sum}.</source>
        <translation>各入力に「{name}」への重みを掛けます。積の合計は {sum} です。</translation>
    </message>
    <message>
        <source>Softmax weighs this sum, {sum}, against those of the other outputs. Its share is {output}.</source>
        <translation>ソフトマックスは、この合計 {sum} をほかの出力の合計と比べます。その取り分は {output} です。</translation>
    </message>
    <message>
        <source>For a number, the sum {sum} is the output. It counts how many standard deviations the answer lies above the average.</source>
        <translation>数値の予測では、合計 {sum} がそのまま出力です。答えが平均より標準偏差いくつ分大きいかを表します。</translation>
    </message>
    <message>
        <source>{function} turns the sum {sum} into the output {output}.</source>
        <translation>合計 {sum} を、{function}が出力値 {output} に変えます。</translation>
    </message>
    <message>
        <source>A hidden unit has no ideal value. At the outputs, this row&apos;s error comes to {error}.</source>
        <translation>隠れ層のユニットに理想値はありません。出力層で見ると、この行の誤差は {error} です。</translation>
    </message>
    <message>
        <source>The output is {output} and the ideal is {ideal}: a gap of {gap}. Over all outputs, this row&apos;s error is {error}.</source>
        <translation>出力値は {output}、理想値は {ideal} なので、差は {gap} です。すべての出力を合わせると、この行の誤差は {error} です。</translation>
    </message>
    <message>
        <source>The outputs&apos; blame flows back along the weights, times this unit&apos;s slope. Its share (delta) is {delta}.</source>
        <translation>出力側の「誤差の責任」が重みを伝って戻り、このユニットの傾きが掛かります。このユニットの責任（デルタ）は {delta} です。</translation>
    </message>
    <message>
        <source>Now backwards. Here the unit&apos;s blame (delta) is simply the gap: {delta}.</source>
        <translation>ここから逆向きです。このユニットの「誤差の責任」（デルタ）は、差そのものの {delta} です。</translation>
    </message>
    <message>
        <source>Now backwards. The unit&apos;s blame (delta) is the gap times the sigmoid&apos;s slope there: {gap} × {slope} = {delta}. A flat slope means little learning.</source>
        <translation>ここから逆向きです。「誤差の責任」（デルタ）は、差にシグモイド関数の傾きを掛けた {gap} × {slope} = {delta} です。傾きが小さいと学習は進みません。</translation>
    </message>
    <message>
        <source>This network keeps this row back to check itself on, so it learns nothing from it.</source>
        <translation>このネットワークはこの行を検証用に取り分けているので、この行からは学習しません。</translation>
    </message>
    <message>
        <source>Each weight&apos;s slope is blame × input, averaged over this batch of {batch}, plus any decay. The optimiser ({optimiser}) turns that into a change, at the rate {rate}.</source>
        <translation>各重みの傾きは、デルタ × 入力をこのバッチの {batch} 行で平均し、重み減衰を加えた値です。最適化手法（{optimiser}）が学習率 {rate} でそれを修正量に変えます。</translation>
    </message>
    <message>
        <source>Each weight changes by −rate × blame × input: −{rate} × {delta} × its input. Next time, this row&apos;s error will be a little smaller.</source>
        <translation>各重みの修正量は −学習率 × デルタ × 入力、つまり −{rate} × {delta} × 入力です。次回はこの行の誤差が少し小さくなります。</translation>
    </message>
    <message>
        <source>The bias is frozen, as in the original program.</source>
        <translation>元のプログラムと同じく、バイアスは固定です。</translation>
    </message>
    <message>
        <source>That column has {count:,} such cells.</source>
        <translation>この列には同様のセルが {count:,} 個あります。</translation>
    </message>
    <message>
        <source>If a column has many, “Committee” also learns from where they are.</source>
        <translation>欠損の多い列では、「合議」は欠損かどうかも学習に使います。</translation>
    </message>
    <message>
        <source>Epoch {epoch:,} / {goal:,}</source>
        <translation>エポック {epoch:,} / {goal:,}</translation>
    </message>
    <message>
        <source>Epoch 1, update {update}</source>
        <translation>エポック 1（更新 {update} 回目）</translation>
    </message>
    <message>
        <source>Read the sheet “{sheet}”, one of {count}.</source>
        <translation>{count} 枚のうち、シート「{sheet}」を読みました。</translation>
    </message>
    <message>
        <source>There is no header, so the first row is data.</source>
        <translation>見出し行がないので、最初の行もデータです。</translation>
    </message>
    <message>
        <source>Lines skipped as titles or comments: {lines}.</source>
        <translation>表題や注釈として読み飛ばした行: {lines}。</translation>
    </message>
    <message>
        <source>The first line counts the rows and names the classes: {names}.</source>
        <translation>最初の行は行数とクラス名を示しています: {names}。</translation>
    </message>
    <message>
        <source>Numbers use a decimal comma.</source>
        <translation>小数点はカンマです。</translation>
    </message>
    <message>
        <source>On line {line}, {column}, “{text}” was read without its unit.</source>
        <translation>{line} 行目、{column} の「{text}」は、単位を除いて読みました。</translation>
    </message>
    <message>
        <source>In {column}, “{text}” counts as “{kept}”.</source>
        <translation>{column} の「{text}」は「{kept}」と同じものとして扱います。</translation>
    </message>
    <message>
        <source>On line {line}, {column}, “{text}” is not a number like the rest, so it counts as missing.</source>
        <translation>{line} 行目、{column} の「{text}」は数値ではないため、欠損値として扱います。</translation>
    </message>
    <message>
        <source>On line {line}, {column}, “{text}” is not a date or a time like the rest, so it counts as missing.</source>
        <translation>{line} 行目の {column} の「{text}」は、ほかと違って日付や時間ではないため、欠損として扱います。</translation>
    </message>
    <message>
        <source>In {column}, “{text}” could be {value} or {other}. It was read as {value}.</source>
        <translation>{column} の「{text}」は {value} とも {other} とも読めます。{value} として読みました。</translation>
    </message>
    <message>
        <source>Rows that end early have their last cells missing: line {lines}.</source>
        <translation>途中で終わっている行は、残りのセルを欠損値とします: {lines} 行目。</translation>
    </message>
    <message>
        <source>In {column}, “{text}” could have a decimal mark or a thousands separator. It was read as {value}; choose the decimal mark if that is wrong.</source>
        <translation>{column} の「{text}」は、小数点とも桁区切りとも読めます。{value} として読みました。違う場合は小数点を指定してください。</translation>
    </message>
    <message>
        <source>The text was read as {encoding}. Choose another encoding if letters look wrong.</source>
        <translation>文字コードは {encoding} として読みました。文字化けする場合は、別の文字コードを選んでください。</translation>
    </message>
    <message>
        <source>Some characters cannot be read as {encoding}, the first on line {line}. They show as “�”; another encoding may be right.</source>
        <translation>{encoding} では読めない文字があります（最初は {line} 行目）。「�」と表示されます。別の文字コードかもしれません。</translation>
    </message>
    <message>
        <source>Each row was saved into a single cell, and has been split into columns.</source>
        <translation>1 行全体が 1 つのセルに入っていたため、列に分けました。</translation>
    </message>
    <message>
        <source>The file gives its rows weights. They are not used: every row counts the same.</source>
        <translation>ファイルにある行ごとの重み付けは使わず、すべての行を同じに扱います。</translation>
    </message>
    <message>
        <source>In {column}, “{text}” counts as missing (cells: {count:,}).</source>
        <translation>{column} の「{text}」は欠損値として扱います（{count:,} セル）。</translation>
    </message>
    <message>
        <source>In {column}, each value is written once per group, so it was carried down into the empty cells below it (cells: {count:,}).</source>
        <translation>{column} は値がグループごとに 1 回だけ書かれているため、下の空欄に同じ値を補いました（{count:,} セル）。</translation>
    </message>
    <message>
        <source>In {column}, only some cells have a percent sign. Those without were put on the same scale: “{text}” on line {line} is {value}%.</source>
        <translation>{column} は一部のセルにだけ % が付いているため、ほかのセルも同じ尺度にそろえました。{line} 行目の「{text}」は {value}% です。</translation>
    </message>
    <message>
        <source>In {column}, a bound such as “{text}” was read as {value} (cells: {count:,}).</source>
        <translation>{column} の「{text}」のような限界値は、{value} として読みました（{count:,} セル）。</translation>
    </message>
    <message>
        <source>In {column}, “{text}” was read as {value}.</source>
        <translation>{column} の「{text}」は {value} として読みました。</translation>
    </message>
    <message>
        <source>Cells to the right of the table were not read: line {lines}.</source>
        <translation>表の右側にあるセルは読みませんでした（{lines} 行目）。</translation>
    </message>
    <message>
        <source>The rows have more cells than the header has names. Check that each name stands above its own column.</source>
        <translation>見出しの数より行のセルが多くなっています。見出しと列がずれていないか確認してください。</translation>
    </message>
    <message>
        <source>Line {line} holds the totals of the rows above it, so its numbers count as missing.</source>
        <translation>{line} 行目は上の行の合計なので、その数値は欠損値として扱います。</translation>
    </message>
    <message>
        <source>The samples stand in columns, so each column was read as a row. Line numbers count the file’s columns.</source>
        <translation>サンプルが列に並んでいるため、各列を 1 行として読み込みました。行番号はファイルの列の番号です。</translation>
    </message>
    <message>
        <source>The codes that the file declares as missing count as gaps, in {columns}.</source>
        <translation>{columns} では、ファイルで欠損値と定められたコードを欠損として扱います。</translation>
    </message>
    <message>
        <source>This {program} file cannot be read ({reason}). Save it again, or as CSV.</source>
        <translation>この {program} ファイルは読み込めません（{reason}）。保存し直すか、CSV で保存してください。</translation>
    </message>
    <message>
        <source>The file cannot be opened ({reason}).</source>
        <translation>ファイルを開けません（{reason}）。</translation>
    </message>
    <message>
        <source>The file is empty.</source>
        <translation>ファイルが空です。</translation>
    </message>
    <message>
        <source>This is a binary or packed file, or text in a rare encoding. Save it as xlsx or UTF-8 CSV.</source>
        <translation>バイナリや圧縮ファイルか、まれな文字コードです。xlsx か UTF-8 の CSV で保存してください。</translation>
    </message>
    <message>
        <source>This is not a readable workbook: it is damaged, has a password, or is another kind of archive. Save the table as CSV or xlsx.</source>
        <translation>読み取れるブックではありません。壊れているか、パスワード付きか、別の種類の圧縮ファイルです。CSV か xlsx で保存してください。</translation>
    </message>
    <message>
        <source>It is larger than the limit of {limit:,} MB, packed or unpacked.</source>
        <translation>ファイルまたは展開後の大きさが上限の {limit:,} MB を超えています。</translation>
    </message>
    <message>
        <source>The table has more rows than the limit of {limit:,}.</source>
        <translation>表の行数が上限の {limit:,} を超えています。</translation>
    </message>
    <message>
        <source>The table has more columns than the limit of {limit:,}.</source>
        <translation>表の列数が上限の {limit:,} を超えています。</translation>
    </message>
    <message>
        <source>The table has more cells than the limit of {limit:,}.</source>
        <translation>表のセル数が上限の {limit:,} を超えています。</translation>
    </message>
    <message>
        <source>There are no rows of data.</source>
        <translation>データの行がありません。</translation>
    </message>
    <message>
        <source>Line {line} has {found} cells where the table has {expected}. Look there for a stray separator, or a decimal comma without quotes.</source>
        <translation>{line} 行目のセルは {found} 個ですが、表は {expected} 列です。余分な区切り文字や、引用符のない小数点のカンマがないか確認してください。</translation>
    </message>
    <message>
        <source>A quote on line {line} is never closed, or a cell there is far too long.</source>
        <translation>{line} 行目の引用符が閉じていないか、セルが長すぎます。</translation>
    </message>
    <message>
        <source>Line {line} should hold pairs of a column number, from 0 to {last:,}, and a value.</source>
        <translation>{line} 行目には、列番号（0〜{last:,}）と値の組が必要です。</translation>
    </message>
    <message>
        <source>There is no sheet “{sheet}”. The sheets are: {names}.</source>
        <translation>シート「{sheet}」はありません。シートは次のとおりです: {names}。</translation>
    </message>
    <message>
        <source>The text cannot be read in the encoding “{encoding}”.</source>
        <translation>文字コード「{encoding}」では読めません。</translation>
    </message>
    <message>
        <source>Too few rows share a value to show what it does.</source>
        <translation>同じ値の行が少なすぎて、効き方を示せません。</translation>
    </message>
    <message>
        <source>On average, changing only this hardly moves the answer.</source>
        <translation>この列だけを変えても、平均すると答えはほとんど動きません。</translation>
    </message>
    <message>
        <source>This describes the network. It is no proof of cause.</source>
        <translation>これはネットワークの性質で、因果関係の証明ではありません。</translation>
    </message>
    <message>
        <source>Chance</source>
        <translation>確率</translation>
    </message>
    <message>
        <source>The chance of “{name}” is {p} with “{a}”, and {q} with “{b}”.</source>
        <translation>「{name}」の確率は、「{a}」なら {p}、「{b}」なら {q} です。</translation>
    </message>
    <message>
        <source>From {a} to {b}, the chance of “{name}” rises from {p} to {q}.</source>
        <translation>{a} から {b} になると、「{name}」の確率は {p} から {q} に上がります。</translation>
    </message>
    <message>
        <source>From {a} to {b}, the chance of “{name}” falls from {p} to {q}.</source>
        <translation>{a} から {b} になると、「{name}」の確率は {p} から {q} に下がります。</translation>
    </message>
    <message>
        <source>The chance of “{name}” is highest near {a}: {p}, against {q} at {b}.</source>
        <translation>「{name}」の確率は {a} 付近で最も高く {p}、{b} では {q} です。</translation>
    </message>
    <message>
        <source>The chance of “{name}” is lowest near {a}: {p}, against {q} at {b}.</source>
        <translation>「{name}」の確率は {a} 付近で最も低く {p}、{b} では {q} です。</translation>
    </message>
    <message>
        <source>{step} more gives about {change} more.</source>
        <translation>{step} 増えると、答えは約 {change} 増えます。</translation>
    </message>
    <message>
        <source>{step} more gives about {change} less.</source>
        <translation>{step} 増えると、答えは約 {change} 減ります。</translation>
    </message>
    <message>
        <source>“{a}” gives about {change} more than “{b}”.</source>
        <translation>「{a}」のときは、「{b}」より答えが約 {change} 大きくなります。</translation>
    </message>
    <message>
        <source>From {a} to {b}, the answer rises by about {change}, but not evenly.</source>
        <translation>{a} から {b} になると、答えは約 {change} 増えます。増え方は一定ではありません。</translation>
    </message>
    <message>
        <source>From {a} to {b}, the answer falls by about {change}, but not evenly.</source>
        <translation>{a} から {b} になると、答えは約 {change} 減ります。減り方は一定ではありません。</translation>
    </message>
    <message>
        <source>The answer is highest near {a}: about {change} more than at {b}.</source>
        <translation>答えは {a} 付近で最も大きく、{b} のときより約 {change} 大きくなります。</translation>
    </message>
    <message>
        <source>The answer is lowest near {a}: about {change} less than at {b}.</source>
        <translation>答えは {a} 付近で最も小さく、{b} のときより約 {change} 小さくなります。</translation>
    </message>
    <message>
        <source>line {line:,}</source>
        <translation>{line:,} 行目</translation>
    </message>
    <message>
        <source>Will it be used on new subjects, or on the future of those in “{column}”?</source>
        <translation>新しい対象に使いますか、それとも「{column}」にある対象の将来に使いますか？</translation>
    </message>
    <message>
        <source>Neighbouring rows are alike. Are they in order of time, oldest first?</source>
        <translation>隣り合う行が似ています。古いものから時間順に並んでいますか？</translation>
    </message>
    <message>
        <source>The rows may be a series in time, by “{column}”. Will it be used on later ones?</source>
        <translation>行は「{column}」の順の時系列かもしれません。これより後の行に使いますか？</translation>
    </message>
    <message>
        <source>“The same as last time” does better: {score}</source>
        <translation>「前回と同じ」と答えるほうが好成績です：{score}</translation>
    </message>
    <message>
        <source>“The same as last time” does no better: {score}</source>
        <translation>「前回と同じ」と答えても上回りません：{score}</translation>
    </message>
    <message>
        <source>On the latest rows, {share} of the true values fell in such a range.</source>
        <translation>最新の行では、実際の値の {share} がこのような範囲に収まりました。</translation>
    </message>
    <message>
        <source>“The same as last time” is right more often</source>
        <translation>「前回と同じ」のほうがよく当たります</translation>
    </message>
    <message>
        <source>“The same as last time” gets {score}</source>
        <translation>「前回と同じ」と答えると {score}</translation>
    </message>
    <message>
        <source>That is no forecast: these test rows are not the latest in time</source>
        <translation>テスト行が最新の行ではないため、将来の予測の成績ではありません</translation>
    </message>
    <message>
        <source>Things have drifted, so rows that are later still may go worse.</source>
        <translation>傾向が変わってきているため、さらに後の行ではもっと外れるかもしれません。</translation>
    </message>
    <message>
        <source>Score card</source>
        <translation>得点表</translation>
    </message>
    <message>
        <source>Hidden layer</source>
        <translation>隠れ層あり</translation>
    </message>
    <message>
        <source>Committee</source>
        <translation>合議</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>元のまま</translation>
    </message>
    <message>
        <source>Repaired</source>
        <translation>改良版</translation>
    </message>
    <message>
        <source>No hidden layer: straight lines, and sums that you can do by hand.</source>
        <translation>隠れ層なし。境界は直線で、計算は手でたどれます。</translation>
    </message>
    <message>
        <source>The original program, with the changes that keep it from getting stuck.</source>
        <translation>元のプログラムを、行き詰まらないように直したものです。</translation>
    </message>
    <message>
        <source>One network with a hidden layer, which can draw curves.</source>
        <translation>隠れ層のあるネットワーク 1 つで、曲線も引けます。</translation>
    </message>
    <message>
        <source>Several networks that vote, and stop in time. The best for your own table.</source>
        <translation>複数のネットワークが答えを持ち寄り、ちょうどよい所で学習を止めます。自分の表には、これがおすすめです。</translation>
    </message>
    <message>
        <source>The C++ program from the Japanese article that this app began with, exactly as it was written. It sometimes gets stuck.</source>
        <translation>このアプリの元になった記事の C++ プログラムを、そのまま再現します。ときどき行き詰まります。</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>エポック数</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>シード</translation>
    </message>
    <message>
        <source>Hidden units, by layer</source>
        <translation>各隠れ層のユニット数</translation>
    </message>
    <message>
        <source>Activation</source>
        <translation>活性化関数</translation>
    </message>
    <message>
        <source>Optimiser</source>
        <translation>最適化手法</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>バッチサイズ</translation>
    </message>
    <message>
        <source>Weight decay</source>
        <translation>重み減衰</translation>
    </message>
    <message>
        <source>Starting weights</source>
        <translation>重みの初期値</translation>
    </message>
    <message>
        <source>Standardise the inputs</source>
        <translation>入力を標準化</translation>
    </message>
    <message>
        <source>Let the added number (bias) learn</source>
        <translation>いつも足す数（バイアス）も学習する</translation>
    </message>
    <message>
        <source>Shuffle each epoch</source>
        <translation>毎回順序を混ぜる</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>計算精度</translation>
    </message>
    <message>
        <source>Test share</source>
        <translation>テストの割合</translation>
    </message>
    <message>
        <source>Split seed</source>
        <translation>分け方のシード</translation>
    </message>
    <message>
        <source>Networks in the committee</source>
        <translation>合議するネットワークの数</translation>
    </message>
    <message>
        <source>Tame outliers</source>
        <translation>外れ値を抑える</translation>
    </message>
    <message>
        <source>Ramps for each number</source>
        <translation>数値ごとの区間数</translation>
    </message>
    <message>
        <source>Rate over time</source>
        <translation>学習率の変化</translation>
    </message>
    <message>
        <source>Keep the best epoch</source>
        <translation>最良のエポックを採用</translation>
    </message>
    <message>
        <source>Condense wide tables</source>
        <translation>列の多い表を要約する</translation>
    </message>
    <message>
        <source>Start from a linear model</source>
        <translation>線形モデルから始める</translation>
    </message>
    <message>
        <source>Turn down noisy columns</source>
        <translation>ノイズの列を抑える</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>しきい値</translation>
    </message>
    <message>
        <source>Number of starts</source>
        <translation>初期値の数</translation>
    </message>
    <message>
        <source>Folds</source>
        <translation>分割数</translation>
    </message>
    <message>
        <source>Repeats</source>
        <translation>くり返し回数</translation>
    </message>
    <message>
        <source>How many times the network goes through all the training rows.</source>
        <translation>学習データ全体をくり返し見る回数です。</translation>
    </message>
    <message>
        <source>How far each update moves the weights. Too low crawls; too high overshoots.</source>
        <translation>1 回の更新で重みを動かす大きさです。小さすぎると進まず、大きすぎると行き過ぎます。</translation>
    </message>
    <message>
        <source>Decides the random starting weights.</source>
        <translation>重みのランダムな初期値を決めます。</translation>
    </message>
    <message>
        <source>Units in each of up to four layers, such as 32, 16. They let it draw curves.</source>
        <translation>最大 4 層の各ユニット数です（例: 32, 16）。曲がった境界線を引けるようになります。</translation>
    </message>
    <message>
        <source>How a hidden unit turns its sum into its output.</source>
        <translation>隠れ層のユニットが合計を出力値に変える方法です。</translation>
    </message>
    <message>
        <source>How the outputs stand for the classes. Only softmax gives probabilities.</source>
        <translation>出力値でクラスを表す方法です。確率になるのはソフトマックスだけです。</translation>
    </message>
    <message>
        <source>How the error&apos;s slope becomes a change of weights.</source>
        <translation>誤差の傾きから重みの修正量を決める方法です。</translation>
    </message>
    <message>
        <source>How many rows are averaged for one update.</source>
        <translation>1 回の更新で平均する行数です。</translation>
    </message>
    <message>
        <source>Pulls the weights towards zero, against memorising (L2).</source>
        <translation>重みを 0 に引き寄せ、丸暗記を防ぎます（L2）。</translation>
    </message>
    <message>
        <source>The range that the starting weights are drawn from.</source>
        <translation>重みの初期値を選ぶ範囲です。</translation>
    </message>
    <message>
        <source>Shift and scale each number to mean 0 and spread 1 on the training rows.</source>
        <translation>学習データで平均 0、標準偏差 1 になるように各数値を変換します。</translation>
    </message>
    <message>
        <source>The original program never updates its bias weights.</source>
        <translation>元のプログラムは、バイアスを更新しません。</translation>
    </message>
    <message>
        <source>Meet the training rows in a new order in every epoch.</source>
        <translation>エポックごとに学習データの順序を変えます。</translation>
    </message>
    <message>
        <source>32 bits train faster on large tables.</source>
        <translation>大きな表では 32 ビットのほうが速く学習できます。</translation>
    </message>
    <message>
        <source>Which rows are kept out of training, to test on.</source>
        <translation>学習に使わずテストに回す行の選び方です。</translation>
    </message>
    <message>
        <source>The share of the rows that is kept for testing, from 0.05 to 0.5.</source>
        <translation>テスト用に取っておく行の割合です（0.05〜0.5）。</translation>
    </message>
    <message>
        <source>Several networks learn, each from most of the training rows, and then vote.</source>
        <translation>複数のネットワークがそれぞれ学習データの大部分で学び、答えを持ち寄ります。</translation>
    </message>
    <message>
        <source>Standardise by the median, limit how far one wild value can pull, pool rare categories, and learn from where values are missing.</source>
        <translation>中央値で標準化し、極端な値の影響を抑え、まれなカテゴリをまとめ、欠損かどうかも学習に使います。</translation>
    </message>
    <message>
        <source>Extra inputs that let it treat each stretch of a number in its own way.</source>
        <translation>数値を区間ごとに別々に扱えるよう、入力を追加します。</translation>
    </message>
    <message>
        <source>A falling rate takes large steps first, and settles with small ones.</source>
        <translation>学習率を下げていくと、初めは大きく進み、最後は小さな歩幅で落ち着きます。</translation>
    </message>
    <message>
        <source>Hold out some training rows, and keep the epoch that did best on them.</source>
        <translation>学習データの一部を検証用に取り分け、その成績が最良だったエポックを採用します。</translation>
    </message>
    <message>
        <source>Replace spectra, or hundreds of columns with few rows, by their principal components.</source>
        <translation>スペクトルや、行が少なく列が数百ある表を、主成分に置き換えます。</translation>
    </message>
    <message>
        <source>Begin as the best linear model, and learn only what it misses. It needs ReLU units, standardised inputs and held-out rows.</source>
        <translation>最良の線形モデルから始め、それで説明できない分だけを学習します。ReLU ユニット、入力の標準化、検証用の行が必要です。</translation>
    </message>
    <message>
        <source>Columns that seem to say nothing start quiet, and learn more slowly.</source>
        <translation>役に立たなそうな列は、小さな重みから始めてゆっくり学習します。</translation>
    </message>
    <message>
        <source>Decides a random split, and the order of the rows.</source>
        <translation>ランダムな分け方と行の順序を決めます。</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>あり</translation>
    </message>
    <message>
        <source>no</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>none</source>
        <translation>なし</translation>
    </message>
    <message>
        <source>Sigmoid</source>
        <translation>シグモイド関数</translation>
    </message>
    <message>
        <source>tanh</source>
        <translation>tanh</translation>
    </message>
    <message>
        <source>ReLU</source>
        <translation>ReLU</translation>
    </message>
    <message>
        <source>A pattern for each class</source>
        <translation>クラスごとの出力パターン</translation>
    </message>
    <message>
        <source>One sigmoid per class</source>
        <translation>クラスごとのシグモイド</translation>
    </message>
    <message>
        <source>Softmax</source>
        <translation>ソフトマックス</translation>
    </message>
    <message>
        <source>Plain descent</source>
        <translation>勾配降下法</translation>
    </message>
    <message>
        <source>Momentum</source>
        <translation>モーメンタム</translation>
    </message>
    <message>
        <source>AdamW</source>
        <translation>AdamW</translation>
    </message>
    <message>
        <source>Constant</source>
        <translation>一定</translation>
    </message>
    <message>
        <source>Falling to zero</source>
        <translation>0 まで下げる</translation>
    </message>
    <message>
        <source>Linear</source>
        <translation>線形</translation>
    </message>
    <message>
        <source>From 0 to 1</source>
        <translation>0 から 1</translation>
    </message>
    <message>
        <source>Small, around 0</source>
        <translation>0 付近の小さな値</translation>
    </message>
    <message>
        <source>The last rows</source>
        <translation>末尾の行</translation>
    </message>
    <message>
        <source>At random</source>
        <translation>ランダム</translation>
    </message>
    <message>
        <source>The latest in time</source>
        <translation>時間が最も新しい行</translation>
    </message>
    <message>
        <source>64 bits</source>
        <translation>64 ビット</translation>
    </message>
    <message>
        <source>32 bits</source>
        <translation>32 ビット</translation>
    </message>
    <message>
        <source>too slow</source>
        <translation>遅すぎ</translation>
    </message>
    <message>
        <source>good</source>
        <translation>良好</translation>
    </message>
    <message>
        <source>too high</source>
        <translation>大きすぎ</translation>
    </message>
    <message>
        <source>Random start {seed}</source>
        <translation>シード {seed}</translation>
    </message>
    <message>
        <source>Rate {rate}</source>
        <translation>学習率 {rate}</translation>
    </message>
    <message>
        <source>{count:,} epochs</source>
        <translation>{count:,} エポック</translation>
    </message>
    <message>
        <source>columns used: {count:,}</source>
        <translation>{count:,} 列</translation>
    </message>
    <message>
        <source>threshold {share}</source>
        <translation>しきい値 {share}</translation>
    </message>
    <message>
        <source>learned as rows were added</source>
        <translation>行を追加しながら学習</translation>
    </message>
    <message>
        <source>edited at epoch {epoch:,}</source>
        <translation>エポック {epoch:,} で編集</translation>
    </message>
    <message>
        <source>{figure} right</source>
        <translation>正解率 {figure}</translation>
    </message>
    <message>
        <source>AUC {figure}</source>
        <translation>AUC {figure}</translation>
    </message>
    <message>
        <source>Brier score {figure}</source>
        <translation>ブライアスコア {figure}</translation>
    </message>
    <message>
        <source>average error {figure}</source>
        <translation>平均誤差 {figure}</translation>
    </message>
    <message>
        <source>RMSE {figure}</source>
        <translation>RMSE {figure}</translation>
    </message>
    <message>
        <source>Share right</source>
        <translation>正解率</translation>
    </message>
    <message>
        <source>AUC</source>
        <translation>AUC</translation>
    </message>
    <message>
        <source>Brier score</source>
        <translation>ブライアスコア</translation>
    </message>
    <message>
        <source>Log loss</source>
        <translation>対数損失</translation>
    </message>
    <message>
        <source>Average error</source>
        <translation>平均誤差</translation>
    </message>
    <message>
        <source>Root mean squared error</source>
        <translation>二乗平均平方根誤差</translation>
    </message>
    <message>
        <source>That holds only if things drift no further.</source>
        <translation>ただし、傾向がこれ以上変わらない場合に限ります。</translation>
    </message>
    <message>
        <source>That rests on {count:,} subjects.</source>
        <translation>これは {count:,} の対象（人や個体）に基づきます。</translation>
    </message>
    <message>
        <source>That rests on {count:,} distinct rows.</source>
        <translation>これは重複を除いた {count:,} 行に基づきます。</translation>
    </message>
    <message>
        <source>Can it learn to tell “{target}” from {count:,} other columns?</source>
        <translation>ほかの {count:,} 列から「{target}」を見分けられる？</translation>
    </message>
    <message>
        <source>{share} right</source>
        <translation>正解率 {share}</translation>
    </message>
    <message>
        <source>Always guessing the commonest class</source>
        <translation>常に最多のクラスと答える</translation>
    </message>
    <message>
        <source>Test {rows} right, out of {total:,}</source>
        <translation>テスト用の{rows} {total:,} 件中の正解数</translation>
    </message>
    <message>
        <source>Starts tried: {runs:,}. Every one scored {score:,} of {total:,}.</source>
        <translation>{runs:,} 通りの初期値を試し、どれも {total:,} 件中 {score:,} 件正解でした。</translation>
    </message>
    <message>
        <source>Starts tried: {runs:,}. They scored from {low:,} to {high:,} of {total:,}.</source>
        <translation>{runs:,} 通りの初期値で、正解数は {total:,} 件中 {low:,}〜{high:,} でした。</translation>
    </message>
    <message>
        <source>None fell far behind the best.</source>
        <translation>大きく劣るものはありません。</translation>
    </message>
    <message>
        <source>{count:,} of them ({share}) stuck at {score:,} or fewer.</source>
        <translation>うち {count:,} 回（{share}）は {score:,} 以下で行き詰まりました。</translation>
    </message>
    <message>
        <source>{score} on {test_rows}</source>
        <translation>{test_rows}で {score}</translation>
    </message>
    <message>
        <source>{correct:,} of {test_rows} right</source>
        <translation>{test_rows}中、正解は {correct:,}</translation>
    </message>
    <message>
        <source>{score}; guessing gets {guessed:,}</source>
        <translation>{score}（勘なら {guessed:,}）</translation>
    </message>
    <message>
        <source>Found {found:,} of the {count:,} in class “{name}”. In all, {score}</source>
        <translation>「{name}」{count:,} 件中 {found:,} 件を検出。全体では{score}</translation>
    </message>
    <message>
        <source>{score}. It always misses {classes}</source>
        <translation>{score}。{classes}は一度も当たりません</translation>
    </message>
    <message>
        <source>AUC {auc} for “{name}”</source>
        <translation>「{name}」の AUC は {auc}</translation>
    </message>
    <message>
        <source>Ranks “{name}” well (AUC {auc})</source>
        <translation>「{name}」をよく見分けます（AUC {auc}）</translation>
    </message>
    <message>
        <source>Ranks “{name}” fairly well (AUC {auc})</source>
        <translation>「{name}」をまずまず見分けます（AUC {auc}）</translation>
    </message>
    <message>
        <source>Ranks “{name}” weakly (AUC {auc})</source>
        <translation>「{name}」を少し見分けます（AUC {auc}）</translation>
    </message>
    <message>
        <source>{ranking}. Found {found:,} of {count:,}; false alarms: {alarms:,}</source>
        <translation>{ranking}。{count:,} 件中 {found:,} 件を発見、誤検出 {alarms:,} 件</translation>
    </message>
    <message>
        <source>{ranking}. Found {found:,} of {count:,}</source>
        <translation>{ranking}。{count:,} 件中 {found:,} 件を発見</translation>
    </message>
    <message>
        <source>On new cases, expect an AUC of {low} to {high}: 1 is perfect, 0.5 is guessing.</source>
        <translation>新しいデータでの AUC は {low}〜{high} の見込みです（1 で完璧、0.5 で当てずっぽう）。</translation>
    </message>
    <message>
        <source>On new cases, expect {low} to {high} right.</source>
        <translation>新しいデータでは正解率 {low}〜{high} の見込みです。</translation>
    </message>
    <message>
        <source>Of class “{name}”, expect it to find {low} to {high}.</source>
        <translation>「{name}」の検出率は {low}〜{high} の見込みです。</translation>
    </message>
    <message>
        <source>Same as the file&apos;s own class: {correct:,} of {total:,}.</source>
        <translation>ファイルのクラスと一致: {total:,} 行中 {correct:,} 行。</translation>
    </message>
    <message>
        <source>Output: {name}</source>
        <translation>出力: {name}</translation>
    </message>
    <message>
        <source>Ideal: {name}</source>
        <translation>理想値: {name}</translation>
    </message>
    <message>
        <source>Training accuracy</source>
        <translation>学習の正解率</translation>
    </message>
    <message>
        <source>Test accuracy</source>
        <translation>テストの正解率</translation>
    </message>
    <message>
        <source>not {name}</source>
        <translation>{name}以外</translation>
    </message>
    <message>
        <source>{first} to {last}</source>
        <translation>{first}〜{last}</translation>
    </message>
    <message>
        <source>Can it learn to predict “{target}” from {count:,} other columns?</source>
        <translation>ほかの {count:,} 列から「{target}」を予測できる？</translation>
    </message>
    <message>
        <source>Always guessing the average</source>
        <translation>常に平均値を答える</translation>
    </message>
    <message>
        <source>Root mean squared error on {test_rows}</source>
        <translation>{test_rows}での二乗平均平方根誤差</translation>
    </message>
    <message>
        <source>Starts tried: {runs:,}. Their RMSE ran from {low} to {high}.</source>
        <translation>{runs:,} 通りの初期値で、RMSE は {low}〜{high} でした。</translation>
    </message>
    <message>
        <source>Average error {error} on {test_rows}</source>
        <translation>{test_rows}での平均誤差は {error}</translation>
    </message>
    <message>
        <source>{score}; guessing gets {error}</source>
        <translation>{score}（勘なら {error}）</translation>
    </message>
    <message>
        <source>On new cases, expect an average error of {low} to {high}.</source>
        <translation>新しいデータでの平均誤差は {low}〜{high} の見込みです。</translation>
    </message>
    <message>
        <source>Half of its answers were within {error}.</source>
        <translation>答えの半数は、誤差 {error} 以内でした。</translation>
    </message>
    <message>
        <source>Against the file&apos;s own {total:,} values, its average error is {error}.</source>
        <translation>ファイルにある {total:,} 個の値との平均誤差は {error} です。</translation>
    </message>
    <message>
        <source>Likely from</source>
        <translation>予測区間の下限</translation>
    </message>
    <message>
        <source>Likely to</source>
        <translation>予測区間の上限</translation>
    </message>
    <message>
        <source>Training RMSE</source>
        <translation>学習の RMSE</translation>
    </message>
    <message>
        <source>Test RMSE</source>
        <translation>テストの RMSE</translation>
    </message>
    <message>
        <source>Can a neural network learn to tell three kinds of iris apart?</source>
        <translation>ニューラルネットワークは3種類のアヤメを見分けられる？</translation>
    </message>
    <message>
        <source>Can it learn to tell “{target}” from “{column}”?</source>
        <translation>「{column}」から「{target}」を当てられるようになる？</translation>
    </message>
    <message>
        <source>Can it learn to write, by guessing each letter from the last few?</source>
        <translation>直前の数文字から次の文字を当てるだけで、書けるようになるでしょうか？</translation>
    </message>
    <message>
        <source>Can it learn to tell {count:,} kinds of picture apart from {side} × {side} pixels?</source>
        <translation>{side} × {side} 画素から、{count:,} 種類の画像を見分けられる？</translation>
    </message>
    <message>
        <source>Can it learn to read handwritten digits from 64 pixels?</source>
        <translation>64 個の画素から、手書きの数字を読める？</translation>
    </message>
    <message>
        <source>Can it learn to tell three kinds of penguin apart?</source>
        <translation>3 種類のペンギンを見分けられる？</translation>
    </message>
    <message>
        <source>Can it learn to tell three kinds of wine apart by their chemistry?</source>
        <translation>化学成分から、3 種類のワインを見分けられる？</translation>
    </message>
    <message>
        <source>Can it learn to predict how far a car goes on a gallon of fuel?</source>
        <translation>自動車の燃費を予測できる？</translation>
    </message>
    <message>
        <source>Can it learn that opposite corners belong together?</source>
        <translation>向かい合う角が同じ仲間だと学べる？</translation>
    </message>
    <message>
        <source>Can it learn to tell the middle from the ring around it?</source>
        <translation>真ん中と、まわりの輪を見分けられる？</translation>
    </message>
    <message>
        <source>Can it learn to untangle two spirals?</source>
        <translation>2 つの渦巻きを見分けられる？</translation>
    </message>
    <message>
        <source>Can it learn to separate the colours that you draw?</source>
        <translation>あなたが描いた点を、色ごとに分けられる？</translation>
    </message>
    <message>
        <source>Can it find the curve behind these noisy points?</source>
        <translation>ばらつく点から、元の曲線を見つけられる？</translation>
    </message>
    <message>
        <source>Epoch {epoch:,} was kept: it did best on rows set aside from training.</source>
        <translation>検証データで最良だったエポック {epoch:,} を採用しました。</translation>
    </message>
    <message>
        <source>Still improving: train for more epochs.</source>
        <translation>まだ良くなっています。エポック数を増やしてください。</translation>
    </message>
    <message>
        <source>The learning rate is too high: try a tenth of it.</source>
        <translation>学習率が大きすぎます。10 分の 1 にしてみてください。</translation>
    </message>
    <message>
        <source>More pictures of each kind, and more varied ones, would help it most.</source>
        <translation>種類ごとの画像を増やし、変化をつけるのが一番効果的です。</translation>
    </message>
    <message>
        <source>Stuck: this network does not suit pictures. Try “Score card”.</source>
        <translation>行き詰まっています。このネットワークは画像に向きません。「得点表」を試してください。</translation>
    </message>
    <message>
        <source>It is memorising: it does far better on its training rows than on new ones. More rows, fewer columns or more weight decay may help.</source>
        <translation>丸暗記しています。新しいデータでの成績が、学習データよりかなり劣ります。行を増やす、列を減らす、重み減衰を強めるなどを試してください。</translation>
    </message>
    <message>
        <source>These outputs cannot give each letter its own chance. Try “Hidden layer”.</source>
        <translation>この出力方式では、文字ごとの確率を表せません。「隠れ層あり」を試してください。</translation>
    </message>
    <message>
        <source>Stuck: raw measurements have pushed the outputs to their limits. Try “Repaired”.</source>
        <translation>行き詰まりました。生の測定値で出力が限界に張りついています。「改良版」を試してください。</translation>
    </message>
    <message>
        <source>Stuck: these outputs need the classes to lie in a row, in order. Try “Hidden layer”.</source>
        <translation>行き詰まりました。この出力は、クラスが順番どおりに並んでいる場合にしか使えません。「隠れ層あり」を試してください。</translation>
    </message>
    <message>
        <source>Stuck: no straight line fits these rows. Try a hidden layer.</source>
        <translation>行き詰まりました。このデータは直線では扱えません。隠れ層を加えてください。</translation>
    </message>
    <message>
        <source>Stuck: it has not learned its own training rows. Try more hidden units.</source>
        <translation>行き詰まりました。学習データも学べていません。隠れユニットを増やしてください。</translation>
    </message>
    <message>
        <source>This network</source>
        <translation>このネットワーク</translation>
    </message>
    <message>
        <source>A linear model</source>
        <translation>線形モデル</translation>
    </message>
    <message>
        <source>Over {folds} folds, {score}.</source>
        <translation>{folds} 分割の結果は {score}。</translation>
    </message>
    <message>
        <source>Not clearly better than guessing, which gets {guessing}.</source>
        <translation>当てずっぽう（{guessing}）と、はっきりした差はありません。</translation>
    </message>
    <message>
        <source>Cross-validation, which is fairer: {score}.</source>
        <translation>より公平な交差検証では、{score}。</translation>
    </message>
    <message>
        <source>For “{name}”, the sensitivity is {found} and the specificity {cleared}.</source>
        <translation>「{name}」の感度は {found}、特異度は {cleared} です。</translation>
    </message>
    <message>
        <source>A fully trained linear model does about as well ({linear}).</source>
        <translation>十分に学習した線形モデルも、ほぼ同じ成績です（{linear}）。</translation>
    </message>
    <message>
        <source>It beats a fully trained linear model ({linear}).</source>
        <translation>十分に学習した線形モデル（{linear}）を上回っています。</translation>
    </message>
    <message>
        <source>It does not clearly beat a fully trained linear model ({linear}).</source>
        <translation>十分に学習した線形モデル（{linear}）と、はっきりした差はありません。</translation>
    </message>
    <message>
        <source>A fully trained linear model does better ({linear}).</source>
        <translation>十分に学習した線形モデル（{linear}）のほうが好成績です。</translation>
    </message>
    <message>
        <source>Rows classified: {rows:,}. Not sure: {unsure:,}.</source>
        <translation>判定した行: {rows:,}。判断できない行: {unsure:,}。</translation>
    </message>
    <message>
        <source>The network was trained on {count:,} of these rows, so they are no fair test.</source>
        <translation>このうち {count:,} 行は学習に使った行なので、公平なテストにはなりません。</translation>
    </message>
    <message>
        <source>The network was trained on none of these rows.</source>
        <translation>どの行も学習には使っていません。</translation>
    </message>
    <message>
        <source>Line {line}: really {truth}; the network says {answer}</source>
        <translation>{line} 行目: 正解は{truth}、ネットワークの答えは{answer}</translation>
    </message>
    <message>
        <source>You {you}, machine {machine}</source>
        <translation>あなた {you}、機械 {machine}</translation>
    </message>
    <message>
        <source>{measure}: with your weights, and with those that training finds.</source>
        <translation>{measure}を、あなたの重みと、学習で見つけた重みで比べています。</translation>
    </message>
    <message>
        <source>Weights that were set by watching the test rows score too well.</source>
        <translation>テストデータを見ながら決めた重みでは、成績が実力より高く出ます。</translation>
    </message>
    <message>
        <source>The network needs columns that are missing here: {columns}.</source>
        <translation>ネットワークに必要な列がありません: {columns}。</translation>
    </message>
    <message>
        <source>To be added to the table, rows need their right answers, in the column {columns}.</source>
        <translation>行を表に追加するには、列 {columns} に正解が必要です。</translation>
    </message>
    <message>
        <source>There are {found} columns and no names to match them by. The network needs these {expected}, in order: {columns}.</source>
        <translation>列は {found} 個で、照合できる列名がありません。次の {expected} 列がこの順で必要です: {columns}。</translation>
    </message>
    <message>
        <source>The network learned {column} in {unit}, but here it is in {text}.</source>
        <translation>ネットワークは「{column}」を {unit} で学習しましたが、この表では {text} です。</translation>
    </message>
    <message>
        <source>{setting} must be a number from {low} to {high}.</source>
        <translation>{setting}には {low} から {high} までの数値を指定してください。</translation>
    </message>
    <message>
        <source>That network has {count:,} weights; the limit is {limit:,}. Use fewer units.</source>
        <translation>そのネットワークの重みは {count:,} 個で、上限の {limit:,} を超えます。ユニット数を減らしてください。</translation>
    </message>
    <message>
        <source>The weights grew without bound, so training stopped and kept those of epoch {epoch:,}. Lower the learning rate.</source>
        <translation>重みが発散したため学習を止め、エポック {epoch:,} の値を残しました。学習率を下げてください。</translation>
    </message>
    <message>
        <source>Give at most {layers} hidden layers of 1 to {units:,} units each, such as 32,16.</source>
        <translation>隠れ層は {layers} 層まで、各層 1〜{units:,} ユニットで指定してください（例: 32,16）。</translation>
    </message>
    <message>
        <source>No rows can be kept back for testing, because each class has only one subject. Choose another subject column, or none.</source>
        <translation>各クラスに個体が 1 つしかないため、テスト用の行を取れません。個体の列を変えるか、「なし」にしてください。</translation>
    </message>
    <message>
        <source>Learning rates are compared on some of the training rows, and there are too few to spare any.</source>
        <translation>学習率の比較には学習データの一部を使いますが、行が少なすぎて取り分けられません。</translation>
    </message>
    <message>
        <source>That weight is too large to compute with. Nothing changed.</source>
        <translation>重みが大きすぎて計算できないため、変更しませんでした。</translation>
    </message>
    <message>
        <source>The file is read-only. Save under another name.</source>
        <translation>ファイルが読み取り専用です。別の名前で保存してください。</translation>
    </message>
    <message>
        <source>The file cannot be replaced. If another program such as Excel has it open, close it there and save again.</source>
        <translation>ファイルを上書きできません。Excel などで開いている場合は、閉じてからもう一度保存してください。</translation>
    </message>
    <message>
        <source>Another window or program has changed this file since you opened it. Saving over it would erase that work.</source>
        <translation>このファイルは、開いた後に別のウィンドウかプログラムで変更されました。上書きすると、その変更は失われます。</translation>
    </message>
    <message>
        <source>There is no trained network yet. Train one first.</source>
        <translation>学習済みのネットワークがありません。先に学習してください。</translation>
    </message>
    <message>
        <source>The file cannot be saved ({reason}). Any earlier one is unchanged.</source>
        <translation>ファイルを保存できません（{reason}）。以前のファイルはそのままです。</translation>
    </message>
    <message>
        <source>That would overwrite the input. Choose another name.</source>
        <translation>入力ファイルを上書きしてしまいます。別の名前にしてください。</translation>
    </message>
    <message>
        <source>This project file is damaged, or is not a project.</source>
        <translation>プロジェクトファイルが壊れているか、プロジェクトではありません。</translation>
    </message>
    <message>
        <source>This project is in format {version}, from a newer iris-gui. Update to open it.</source>
        <translation>新しい iris-gui の形式（{version}）のプロジェクトです。開くには更新してください。</translation>
    </message>
    <message>
        <source>ONNX export needs one more package: python -m pip install onnx</source>
        <translation>ONNX の書き出しにはパッケージがもう 1 つ必要です: python -m pip install onnx</translation>
    </message>
    <message>
        <source>More for this panel</source>
        <translation>このパネルのメニュー</translation>
    </message>
    <message>
        <source>Enlarge</source>
        <translation>拡大</translation>
    </message>
    <message>
        <source>Edit the cell</source>
        <translation>セルを編集</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>コピー</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>すべて選択</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>グラフ</translation>
    </message>
    <message>
        <source>{y} against {x}.</source>
        <translation>横軸は{x}、縦軸は{y}。</translation>
    </message>
    <message>
        <source>{name}: from {first} to {last}, lowest {low}, highest {high}.</source>
        <translation>{name}：{first} から {last} まで。最小 {low}、最大 {high}。</translation>
    </message>
    <message>
        <source>Dots: {count:,}. The lowest is at {lowest}, and the highest at {highest}.</source>
        <translation>点は {count:,} 個。いちばん低い点は {lowest}、いちばん高い点は {highest}。</translation>
    </message>
    <message>
        <source>Nothing is plotted yet.</source>
        <translation>まだ何も描かれていません。</translation>
    </message>
    <message>
        <source>{name} from {low:.3g} to {high:.3g}.</source>
        <translation>{name}は{low:.3g}から{high:.3g}まで。</translation>
    </message>
    <message>
        <source>Dots: {count:,}. Ringed as mistakes: {rings:,}.</source>
        <translation>点は{count:,}個、まちがいの丸印は{rings:,}個。</translation>
    </message>
    <message>
        <source>The marker is at {x:.3g}, {y:.3g}.</source>
        <translation>印の位置は{x:.3g}、{y:.3g}。</translation>
    </message>
    <message>
        <source>Show the answer</source>
        <translation>答えを見る</translation>
    </message>
    <message>
        <source>Train again</source>
        <translation>もう一度学習する</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>再開</translation>
    </message>
    <message>
        <source>Teach it: this is “{name}”</source>
        <translation>「{name}」だと教える</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>中止</translation>
    </message>
    <message>
        <source>Try many starts</source>
        <translation>初期値を変えて試す</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>解説を見る</translation>
    </message>
    <message>
        <source>Show me</source>
        <translation>例を見せる</translation>
    </message>
    <message>
        <source>Roll until the word ends</source>
        <translation>単語が終わるまで振る</translation>
    </message>
    <message>
        <source>Our network</source>
        <translation>このネットワーク</translation>
    </message>
    <message>
        <source>A chatbot&apos;s network</source>
        <translation>チャットボットのネットワーク</translation>
    </message>
    <message>
        <source>Learns by</source>
        <translation>学び方</translation>
    </message>
    <message>
        <source>guess, check, nudge</source>
        <translation>答えて、確かめて、少し直す</translation>
    </message>
    <message>
        <source>the same</source>
        <translation>同じ</translation>
    </message>
    <message>
        <source>Writes by</source>
        <translation>書き方</translation>
    </message>
    <message>
        <source>rolling dice for the next letter</source>
        <translation>次の文字をサイコロで選ぶ</translation>
    </message>
    <message>
        <source>the same, for pieces of words</source>
        <translation>同じ（語の断片ごと）</translation>
    </message>
    <message>
        <source>Looks back</source>
        <translation>見る範囲</translation>
    </message>
    <message>
        <source>many thousands of words</source>
        <translation>何千語以上</translation>
    </message>
    <message>
        <source>billions</source>
        <translation>何十億個以上</translation>
    </message>
    <message>
        <source>Has read</source>
        <translation>読んだ量</translation>
    </message>
    <message>
        <source>{count:,} names</source>
        <translation>名前 {count:,} 個</translation>
    </message>
    <message>
        <source>trillions of words</source>
        <translation>何兆語</translation>
    </message>
    <message>
        <source>And then</source>
        <translation>そのあと</translation>
    </message>
    <message>
        <source>nothing more</source>
        <translation>何もしない</translation>
    </message>
    <message>
        <source>What is the same, and what is added?</source>
        <translation>同じところと、加わるもの</translation>
    </message>
    <message>
        <source>it practises giving good answers</source>
        <translation>よい答え方を練習する</translation>
    </message>
    <message>
        <source>Skip ahead</source>
        <translation>結果へ進む</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>戻る</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>次へ</translation>
    </message>
    <message>
        <source>A typical one: length × width.</source>
        <translation>標準的な花の、長さ × 幅です。</translation>
    </message>
    <message>
        <source>Drag a weight up or down, or the number under it.</source>
        <translation>重みや、その下の数を、上下にドラッグしてみましょう。</translation>
    </message>
    <message>
        <source>The pixels as numbers</source>
        <translation>画素を数で表した図</translation>
    </message>
    <message>
        <source>One number for each square: how much ink is in it.</source>
        <translation>1 マスに数が 1 つあり、インクの量を表します。</translation>
    </message>
    <message>
        <source>What does it see?</source>
        <translation>何が見えている？</translation>
    </message>
    <message>
        <source>We see a digit. It can only be given numbers.</source>
        <translation>人には数字に見えますが、渡せるのは数だけです。</translation>
    </message>
    <message>
        <source>Training pictures</source>
        <translation>学習用の画像</translation>
    </message>
    <message>
        <source>A few of them, each with its true answer. Click one.</source>
        <translation>学習に使う画像の一部と、その正解です。クリックしてみましょう。</translation>
    </message>
    <message>
        <source>What does it learn from?</source>
        <translation>何から学ぶ？</translation>
    </message>
    <message>
        <source>What it learns from</source>
        <translation>学習に使う単語</translation>
    </message>
    <message>
        <source>Training words that begin with “{letters}”.</source>
        <translation>「{letters}」で始まる、学習に使う単語です。</translation>
    </message>
    <message>
        <source>Some of its {count:,} training words.</source>
        <translation>学習に使う{count:,}語の一部です。</translation>
    </message>
    <message>
        <source>Not trained yet</source>
        <translation>まだ学習していません</translation>
    </message>
    <message>
        <source>Classified pictures</source>
        <translation>判定した画像</translation>
    </message>
    <message>
        <source>not sure</source>
        <translation>判断できません</translation>
    </message>
    <message>
        <source>The right answer</source>
        <translation>正解</translation>
    </message>
    <message>
        <source>Add to the table</source>
        <translation>表に追加</translation>
    </message>
    <message>
        <source>The right answer for “Try your own”</source>
        <translation>「自分で試そう」の値の正解</translation>
    </message>
    <message>
        <source>Classify a file…</source>
        <translation>ファイルを判定…</translation>
    </message>
    <message>
        <source>Paste rows</source>
        <translation>行を貼り付け</translation>
    </message>
    <message>
        <source>Save answers…</source>
        <translation>判定結果を保存…</translation>
    </message>
    <message>
        <source>Save with reasons…</source>
        <translation>理由つきで保存…</translation>
    </message>
    <message>
        <source>Adds what each column contributes to each answer. It takes longer.</source>
        <translation>答えごとに各列の寄与を加えます。少し時間がかかります。</translation>
    </message>
    <message>
        <source>Made with another network</source>
        <translation>別のネットワークによる結果</translation>
    </message>
    <message>
        <source>Classify again</source>
        <translation>判定し直す</translation>
    </message>
    <message>
        <source>Classified rows</source>
        <translation>判定した行</translation>
    </message>
    <message>
        <source>A folder…</source>
        <translation>フォルダー…</translation>
    </message>
    <message>
        <source>What are these new rows?</source>
        <translation>新しいデータの答えは？</translation>
    </message>
    <message>
        <source>Drop a file here, or paste rows from a spreadsheet. They need these columns, by name in any order, or in this order if they have no names: {columns}.</source>
        <translation>ここにファイルをドロップするか、表計算ソフトから行を貼り付けてください。次の列が必要です（列名があれば順不同、なければこの順）: {columns}。</translation>
    </message>
    <message>
        <source>Paste a picture</source>
        <translation>画像を貼り付け</translation>
    </message>
    <message>
        <source>What are these new pictures?</source>
        <translation>この新しい画像は何？</translation>
    </message>
    <message>
        <source>Drop pictures or a folder of them here, or paste one.</source>
        <translation>画像やフォルダーをここにドロップするか、画像を貼り付けてください。</translation>
    </message>
    <message>
        <source>Use this rate</source>
        <translation>この学習率を使う</translation>
    </message>
    <message>
        <source>Trains 32 rates from the same start, and judges them on rows held out of the training set. The test rows play no part.</source>
        <translation>同じ初期値から 32 通りの学習率で学習し、学習データから取り分けた行で評価します。テストデータは使いません。</translation>
    </message>
    <message>
        <source>Which learning rate?</source>
        <translation>学習率はいくつがよい？</translation>
    </message>
    <message>
        <source>Try learning rates</source>
        <translation>学習率を試す</translation>
    </message>
    <message>
        <source>Rates from {low:g} to {high:g} do well; {best:g} is a safe choice. Judged on {rows:,} held-out rows.</source>
        <translation>{low:g} から {high:g} までが良好で、{best:g} が無難です。検証用の {rows:,} 行で評価しました。</translation>
    </message>
    <message>
        <source>Trains the same network from many random starting weights, and counts the scores.</source>
        <translation>同じネットワークを多数のランダムな初期値から学習させ、成績を集計します。</translation>
    </message>
    <message>
        <source>Scores so far, at epoch {epoch:,}.</source>
        <translation>エポック {epoch:,} 時点の途中経過です。</translation>
    </message>
    <message>
        <source>The number on a bar counts its runs. Click a usual or poor score to open one.</source>
        <translation>棒の数字は回数です。ふつうか悪い成績の棒をクリックすると、その 1 回を開きます。</translation>
    </message>
    <message>
        <source>These starts were lucky with the test rows. Keeping one for its score would promise too much, so only usual and poor ones open.</source>
        <translation>これらはテスト行でたまたま運がよかった回です。成績で選ぶと実力より高く見えるため、開けるのはふつうか悪い成績の回だけです。</translation>
    </message>
    <message>
        <source>Scores from many starts</source>
        <translation>初期値ごとの成績</translation>
    </message>
    <message>
        <source>Runs that scored {score}: {count:,}</source>
        <translation>成績が {score} だった学習: {count:,} 回</translation>
    </message>
    <message>
        <source>Error curves of the ticked runs</source>
        <translation>チェックした記録の誤差の曲線</translation>
    </message>
    <message>
        <source>Run {number}</source>
        <translation>実行 {number}</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>The error of the ticked runs; at most the latest {count}.</source>
        <translation>チェックした記録の誤差です（新しい順に {count} 件まで）。</translation>
    </message>
    <message>
        <source>Which run learned best?</source>
        <translation>よく学習できたのは？</translation>
    </message>
    <message>
        <source>Click a run to bring it back.</source>
        <translation>記録をクリックすると呼び出せます。</translation>
    </message>
    <message>
        <source>What have you tried?</source>
        <translation>何を試した？</translation>
    </message>
    <message>
        <source>Learning rates</source>
        <translation>学習率</translation>
    </message>
    <message>
        <source>Many starts</source>
        <translation>初期値</translation>
    </message>
    <message>
        <source>Error for each learning rate</source>
        <translation>学習率ごとの誤差</translation>
    </message>
    <message>
        <source>Final error</source>
        <translation>最終誤差</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>削除</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>名前を変更</translation>
    </message>
    <message>
        <source>{score} at epoch {epoch:,}</source>
        <translation>{score}、{epoch:,} 周</translation>
    </message>
    <message>
        <source>Column to predict</source>
        <translation>予測する列</translation>
    </message>
    <message>
        <source>Another</source>
        <translation>ほかの列</translation>
    </message>
    <message>
        <source>as classes</source>
        <translation>クラスとして</translation>
    </message>
    <message>
        <source>as a number</source>
        <translation>数値として</translation>
    </message>
    <message>
        <source>Class names…</source>
        <translation>クラス名…</translation>
    </message>
    <message>
        <source>What to predict</source>
        <translation>予測する列</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>変更…</translation>
    </message>
    <message>
        <source>How to test</source>
        <translation>テストの方法</translation>
    </message>
    <message>
        <source>Details…</source>
        <translation>詳細…</translation>
    </message>
    <message>
        <source>Distribution of each column</source>
        <translation>列ごとの分布</translation>
    </message>
    <message>
        <source>Columns used</source>
        <translation>使う列</translation>
    </message>
    <message>
        <source>Giving two classes one name merges them.</source>
        <translation>2 つのクラスを同じ名前にすると統合されます。</translation>
    </message>
    <message>
        <source>Your runs and your choice of columns are kept.</source>
        <translation>学習の記録と列の選択は、そのまま残ります。</translation>
    </message>
    <message>
        <source>Keep together the rows with the same</source>
        <translation>同じ個体の行をまとめる列</translation>
    </message>
    <message>
        <source>One patient or animal must not be in both training and test, or the score is too good.</source>
        <translation>同じ患者や動物が学習とテストの両方に入ると、成績が実力より高く出ます。</translation>
    </message>
    <message>
        <source>(no column)</source>
        <translation>（なし）</translation>
    </message>
    <message>
        <source>Time is given by</source>
        <translation>時間を表す列</translation>
    </message>
    <message>
        <source>(the file&apos;s order)</source>
        <translation>（ファイルの順）</translation>
    </message>
    <message>
        <source>Used for</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>手動で除外</translation>
    </message>
    <message>
        <source>set aside</source>
        <translation>除外</translation>
    </message>
    <message>
        <source>test</source>
        <translation>テスト用</translation>
    </message>
    <message>
        <source>training</source>
        <translation>学習用</translation>
    </message>
    <message>
        <source>Edited. It was “{text}”.</source>
        <translation>編集済み（元の値は「{text}」）。</translation>
    </message>
    <message>
        <source>Edited. It was a gap.</source>
        <translation>編集済み（元は欠損値）。</translation>
    </message>
    <message>
        <source>Leave out these rows</source>
        <translation>選んだ行を除外</translation>
    </message>
    <message>
        <source>Take these rows back</source>
        <translation>選んだ行の除外を取り消す</translation>
    </message>
    <message>
        <source>Add pasted rows</source>
        <translation>貼り付けて行を追加</translation>
    </message>
    <message>
        <source>Add rows from a file…</source>
        <translation>ファイルから行を追加…</translation>
    </message>
    <message>
        <source>Save this table as…</source>
        <translation>この表を保存…</translation>
    </message>
    <message>
        <source>Sort by “{column}”</source>
        <translation>「{column}」で並べ替え</translation>
    </message>
    <message>
        <source>Treat “{column}” as categories</source>
        <translation>「{column}」をカテゴリとして扱う</translation>
    </message>
    <message>
        <source>Treat “{column}” as numbers</source>
        <translation>「{column}」を数値として扱う</translation>
    </message>
    <message>
        <source>Rows of the table</source>
        <translation>表の行</translation>
    </message>
    <message>
        <source>Next marked cell</source>
        <translation>次の要確認セル</translation>
    </message>
    <message>
        <source>File format…</source>
        <translation>ファイル形式…</translation>
    </message>
    <message>
        <source>What is in the table?</source>
        <translation>表の中身は？</translation>
    </message>
    <message>
        <source>This is the table as an earlier run knew it. It has changed since.</source>
        <translation>以前の学習で使った表です。その後、変更されています。</translation>
    </message>
    <message>
        <source>Double-click a cell to correct it. Your file is never changed.</source>
        <translation>セルはダブルクリックで直せます。元のファイルは変わりません。</translation>
    </message>
    <message>
        <source>Changes to place</source>
        <translation>未適用の変更</translation>
    </message>
    <message>
        <source>Place all on their likely lines</source>
        <translation>すべて候補の行に適用</translation>
    </message>
    <message>
        <source>Discard all</source>
        <translation>すべて破棄</translation>
    </message>
    <message>
        <source>{count:,} waiting. Pick one, then its row.</source>
        <translation>{count:,} 件。変更を選び、次に行を選択。</translation>
    </message>
    <message>
        <source>Likely line {line} now</source>
        <translation>候補: 現在の {line} 行目</translation>
    </message>
    <message>
        <source>Add the row</source>
        <translation>行を追加</translation>
    </message>
    <message>
        <source>Place on line {line}</source>
        <translation>{line} 行目に適用</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>適用</translation>
    </message>
    <message>
        <source>Error landscape</source>
        <translation>誤差の地形</translation>
    </message>
    <message>
        <source>Across</source>
        <translation>横軸</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>縦軸</translation>
    </message>
    <message>
        <source>Your runs</source>
        <translation>自分の学習</translation>
    </message>
    <message>
        <source>Three learning rates</source>
        <translation>3 つの学習率</translation>
    </message>
    <message>
        <source>Trails of:</source>
        <translation>軌跡:</translation>
    </message>
    <message>
        <source>Which way is downhill?</source>
        <translation>下り坂はどっち？</translation>
    </message>
    <message>
        <source>Grey is high error. Drag the ball anywhere. Training rolls it down.</source>
        <translation>灰色ほど誤差が大きい所です。ボールは動かせます。学習すると坂を転がり下ります。</translation>
    </message>
    <message>
        <source>Choose the two weights</source>
        <translation>2 つの重みを選ぶ</translation>
    </message>
    <message>
        <source>A landscape is drawn for networks of up to {limit:,} weights.</source>
        <translation>地形を描けるのは、重みが {limit:,} 個までのネットワークです。</translation>
    </message>
    <message>
        <source>error {value}</source>
        <translation>誤差 {value}</translation>
    </message>
    <message>
        <source>This is a slice: the other {count:,} weights are held still.</source>
        <translation>ほかの {count:,} 個の重みを固定した断面です。</translation>
    </message>
    <message>
        <source>This is a slice: it changes as the other {count:,} weights do.</source>
        <translation>これは断面で、ほかの {count:,} 個の重みとともに変わります。</translation>
    </message>
    <message>
        <source>too small (× {times:.2g})</source>
        <translation>小さすぎ（× {times:.2g}）</translation>
    </message>
    <message>
        <source>a good rate</source>
        <translation>ちょうどよい</translation>
    </message>
    <message>
        <source>too large (× {times:.2g})</source>
        <translation>大きすぎ（× {times:.2g}）</translation>
    </message>
    <message>
        <source>Remove a hidden layer</source>
        <translation>隠れ層を減らす</translation>
    </message>
    <message>
        <source>Add a hidden layer</source>
        <translation>隠れ層を増やす</translation>
    </message>
    <message>
        <source>Hidden layers: {count}</source>
        <translation>隠れ層の数: {count}</translation>
    </message>
    <message>
        <source>Units: {count}</source>
        <translation>ユニット {count} 個</translation>
    </message>
    <message>
        <source>Remove a unit</source>
        <translation>ユニットを減らす</translation>
    </message>
    <message>
        <source>Add a unit</source>
        <translation>ユニットを増やす</translation>
    </message>
    <message>
        <source>How is it wired?</source>
        <translation>どうつながっている？</translation>
    </message>
    <message>
        <source>Each square is a hidden unit, and shows where it responds. Point at one to see its line on the map.</source>
        <translation>四角は隠れユニットが反応する場所です。ポインターを合わせると、その線が図に出ます。</translation>
    </message>
    <message>
        <source>Each line is a weight for a standardised input, where 0 is average. Purple counts for, and pink against. Drag one.</source>
        <translation>線は、標準化した入力（平均が0）にかかる重みです。紫はプラス、ピンクはマイナス。ドラッグできます。</translation>
    </message>
    <message>
        <source>Each line is a weight: the thicker, the more it counts. Purple counts for, and pink against. Drag one.</source>
        <translation>線は重みで、太いほど強く効きます。紫はプラス、ピンクはマイナスです。ドラッグで変えられます。</translation>
    </message>
    <message>
        <source>Pixels go in on the left. Each line is a weight: purple for, pink against.</source>
        <translation>左が画素、線が重みです。紫はプラス、ピンクはマイナスです。</translation>
    </message>
    <message>
        <source>The network</source>
        <translation>ネットワーク</translation>
    </message>
    <message>
        <source>Step by step</source>
        <translation>1 ステップずつ</translation>
    </message>
    <message>
        <source>The activation function</source>
        <translation>活性化関数</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>ユニット</translation>
    </message>
    <message>
        <source>The unit whose numbers are shown.</source>
        <translation>数値を表示するユニットです。</translation>
    </message>
    <message>
        <source>The numbers of one update</source>
        <translation>更新 1 回分の数値</translation>
    </message>
    <message>
        <source>The numbers</source>
        <translation>計算の中身</translation>
    </message>
    <message>
        <source>Which way does it flow?</source>
        <translation>どう流れる？</translation>
    </message>
    <message>
        <source>Where does the sum land?</source>
        <translation>合計はどこに来る？</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>入力</translation>
    </message>
    <message>
        <source>× Weight</source>
        <translation>× 重み</translation>
    </message>
    <message>
        <source>= Product</source>
        <translation>= 積</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>修正量</translation>
    </message>
    <message>
        <source>New</source>
        <translation>修正後</translation>
    </message>
    <message>
        <source>Answers along time</source>
        <translation>時間に沿った答え</translation>
    </message>
    <message>
        <source>Does it keep up over time?</source>
        <translation>時間がたってもついていける？</translation>
    </message>
    <message>
        <source>true</source>
        <translation>実際</translation>
    </message>
    <message>
        <source>its answer, and likely range</source>
        <translation>答えと予想範囲</translation>
    </message>
    <message>
        <source>the same as last time</source>
        <translation>前回と同じ</translation>
    </message>
    <message>
        <source>learned</source>
        <translation>学習</translation>
    </message>
    <message>
        <source>tested</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>Each point is an average of several rows.</source>
        <translation>各点は複数の行の平均です。</translation>
    </message>
    <message>
        <source>its answer</source>
        <translation>答え</translation>
    </message>
    <message>
        <source>{score}. It needs the last true value, which the network is not given.</source>
        <translation>{score}。これには直前の実際の値が必要で、ネットワークには与えていません。</translation>
    </message>
    <message>
        <source>Scores in cross-validation</source>
        <translation>交差検証の成績</translation>
    </message>
    <message>
        <source>How good is it really?</source>
        <translation>本当の実力は？</translation>
    </message>
    <message>
        <source>Cross-validate</source>
        <translation>交差検証する</translation>
    </message>
    <message>
        <source>{count} folds</source>
        <translation>{count} 分割</translation>
    </message>
    <message>
        <source>One stretch of time can be easy or hard by chance. Here several take a turn, each predicted from the rows before it.</source>
        <translation>1 つの期間だけでは、たまたま易しかったり難しかったりします。ここでは複数の期間を順に、それより前の行から予測します。</translation>
    </message>
    <message>
        <source>One test can be easy or hard by chance. Here every row takes a turn as a test row, which gives a fairer figure.</source>
        <translation>1 回のテストは、たまたま易しいことも難しいこともあります。すべての行を順番にテストに使うと、より公平に測れます。</translation>
    </message>
    <message>
        <source>Another network</source>
        <translation>別のネットワーク</translation>
    </message>
    <message>
        <source>{figure}; each dot is one fold</source>
        <translation>{figure}（点は各分割の結果）</translation>
    </message>
    <message>
        <source>Recall and precision</source>
        <translation>再現率と適合率</translation>
    </message>
    <message>
        <source>Recall (sensitivity): how much of a class it finds. Precision: how often that answer is right. In brackets, the 95% interval.</source>
        <translation>再現率（感度）はそのクラスを見つけた割合、適合率はその答えが正しかった割合です。かっこ内は 95% 信頼区間です。</translation>
    </message>
    <message>
        <source>How does each class do?</source>
        <translation>クラスごとの成績は？</translation>
    </message>
    <message>
        <source>{correct:,} of {total:,}</source>
        <translation>{correct:,} / {total:,}</translation>
    </message>
    <message>
        <source>It was at least 90% sure of {test_rows}, and wrong on {wrong:,} of them.</source>
        <translation>90% 以上の自信で答えたのは{test_rows}で、うち誤りは {wrong:,} 件です。</translation>
    </message>
    <message>
        <source>ROC curve</source>
        <translation>ROC 曲線</translation>
    </message>
    <message>
        <source>Where should the threshold be?</source>
        <translation>しきい値はどこにする？</translation>
    </message>
    <message>
        <source>Let it choose the threshold</source>
        <translation>しきい値を自動で決める</translation>
    </message>
    <message>
        <source>False alarms</source>
        <translation>誤検出率</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>検出率</translation>
    </message>
    <message>
        <source>Drag the cross. From {share} up, it answers “{name}”. The curve is of held-out training rows (AUC {own}). On the test rows, the AUC is {auc}.</source>
        <translation>十字をドラッグできます。{share} 以上で「{name}」と答えます。曲線は検証データのもの（AUC {own}）で、テストデータでの AUC は {auc} です。</translation>
    </message>
    <message>
        <source>Drag the cross. From {share} up, it answers “{name}”. The curve is of the training rows (AUC {own}). On the test rows, the AUC is {auc}.</source>
        <translation>十字をドラッグできます。{share} 以上で「{name}」と答えます。曲線は学習データのもの（AUC {own}）で、テストデータでの AUC は {auc} です。</translation>
    </message>
    <message>
        <source>How large are its errors?</source>
        <translation>ずれはどれくらい？</translation>
    </message>
    <message>
        <source>Its likely ranges held {held:,} of the {total:,} true values ({share}). It aims for 90%.</source>
        <translation>予測区間には、実際の値 {total:,} 個中 {held:,} 個（{share}）が入りました。目標は 90% です。</translation>
    </message>
    <message>
        <source>R² is {r2:.3f}: 1 is perfect, and 0 is no better than the average.</source>
        <translation>R² は {r2:.3f} です。1 なら完全に一致、0 なら平均値を答えるのと同じです。</translation>
    </message>
    <message>
        <source>Response curve</source>
        <translation>応答曲線</translation>
    </message>
    <message>
        <source>Permutation importance</source>
        <translation>並べ替え重要度</translation>
    </message>
    <message>
        <source>Shuffles one column at a time among the test rows, and sees how much the network suffers. Then shows which way each column pushes the answer.</source>
        <translation>テストデータの中で値を 1 列ずつ混ぜて、成績がどれだけ悪くなるかを調べます。さらに、各列が答えをどちらへ動かすかを示します。</translation>
    </message>
    <message>
        <source>Which measurements matter?</source>
        <translation>どの測定値が効いている？</translation>
    </message>
    <message>
        <source>Shuffle each column</source>
        <translation>各列を混ぜてみる</translation>
    </message>
    <message>
        <source>Columns that say the same thing can each look unimportant.</source>
        <translation>同じ内容の列どうしは、どちらも重要でなく見えることがあります。</translation>
    </message>
    <message>
        <source>{figure}, on {test_rows}. Below zero, shuffling happened to help.</source>
        <translation>{test_rows}での{figure}です。負の値は、並べ替えでたまたま良くなったことを表します。</translation>
    </message>
    <message>
        <source>Worse if shuffled</source>
        <translation>混ぜたときの悪化</translation>
    </message>
    <message>
        <source>Cross-validation</source>
        <translation>交差検証</translation>
    </message>
    <message>
        <source>Rows to check</source>
        <translation>要確認の行</translation>
    </message>
    <message>
        <source>What matters</source>
        <translation>重要な列</translation>
    </message>
    <message>
        <source>One printable page with the data, the method, the scores and the figures.</source>
        <translation>データ、方法、成績、図を、印刷できる 1 つのページにまとめます。</translation>
    </message>
    <message>
        <source>Save report…</source>
        <translation>レポートを保存…</translation>
    </message>
    <message>
        <source>The test</source>
        <translation>テスト</translation>
    </message>
    <message>
        <source>Each class</source>
        <translation>クラス別</translation>
    </message>
    <message>
        <source>True against predicted</source>
        <translation>実際の値と予測値</translation>
    </message>
    <message>
        <source>In the table</source>
        <translation>表の値</translation>
    </message>
    <message>
        <source>Its answer</source>
        <translation>ネットワークの答え</translation>
    </message>
    <message>
        <source>Show all rows</source>
        <translation>すべての行を表示</translation>
    </message>
    <message>
        <source>Each row is answered by a network that never saw it. Where that is sure of another answer, the table may be wrong.</source>
        <translation>各行に、その行を見たことのないネットワークが答えます。確信を持って違う答えを出した行は、表のほうが誤っているかもしれません。</translation>
    </message>
    <message>
        <source>Which rows should you check?</source>
        <translation>どの行を確かめるべき？</translation>
    </message>
    <message>
        <source>Test every row</source>
        <translation>すべての行をテスト</translation>
    </message>
    <message>
        <source>Correct it</source>
        <translation>修正</translation>
    </message>
    <message>
        <source>excluded</source>
        <translation>除外済み</translation>
    </message>
    <message>
        <source>corrected</source>
        <translation>修正済み</translation>
    </message>
    <message>
        <source>Sure</source>
        <translation>確信度</translation>
    </message>
    <message>
        <source>Off by</source>
        <translation>ずれ</translation>
    </message>
    <message>
        <source>May be wrong</source>
        <translation>誤りかもしれません</translation>
    </message>
    <message>
        <source>Eraser</source>
        <translation>消しゴム</translation>
    </message>
    <message>
        <source>Drag, or use the arrow keys and Enter.</source>
        <translation>ドラッグするか、矢印キーと Enter キーで描きます。</translation>
    </message>
    <message>
        <source>Draw, and it learns</source>
        <translation>点を描くと学習します</translation>
    </message>
    <message>
        <source>Error by epoch</source>
        <translation>エポックごとの誤差</translation>
    </message>
    <message>
        <source>guessing</source>
        <translation>当てずっぽう</translation>
    </message>
    <message>
        <source>Epoch {epoch:,.4g}</source>
        <translation>エポック {epoch:,.4g}</translation>
    </message>
    <message>
        <source>How wrong it is</source>
        <translation>まちがいの大きさ</translation>
    </message>
    <message>
        <source>Logarithmic scale</source>
        <translation>対数目盛り</translation>
    </message>
    <message>
        <source>Plot the score</source>
        <translation>成績をグラフにする</translation>
    </message>
    <message>
        <source>One epoch: all {count:,} training {rows} once.</source>
        <translation>1エポック：学習用の{rows}（{count:,}）をひと通り。</translation>
    </message>
    <message>
        <source>Measured on {rows}.</source>
        <translation>誤差は{rows}で測っています。</translation>
    </message>
    <message>
        <source>Heat map of the weights</source>
        <translation>重みのヒートマップ</translation>
    </message>
    <message>
        <source>The strongest of {count:,} weights: {weights}</source>
        <translation>重み {count:,} 個のうち、特に大きいもの：{weights}</translation>
    </message>
    <message>
        <source>Show every layer</source>
        <translation>すべての層を表示</translation>
    </message>
    <message>
        <source>Use your own text…</source>
        <translation>自分の文章を使う…</translation>
    </message>
    <message>
        <source>Paste a list of words, or any text, in any language.</source>
        <translation>単語の一覧や文章を貼り付けてください。どの言語でもかまいません。</translation>
    </message>
    <message>
        <source>Outputs for each test row</source>
        <translation>テストデータの各行の出力値</translation>
    </message>
    <message>
        <source>{name}: {right:,} of {count:,} right</source>
        <translation>{name}: {count:,}件中{right:,}件が正解</translation>
    </message>
    <message>
        <source>Reasons</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Why this answer</source>
        <translation>この答えの理由</translation>
    </message>
    <message>
        <source>How sure</source>
        <translation>自信</translation>
    </message>
    <message>
        <source>Sums</source>
        <translation>計算</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>ネットワーク</translation>
    </message>
    <message>
        <source>Weights start at random, and training {rows} nudge them. The deepest purple speaks most for its kind.</source>
        <translation>重みは最初でたらめで、学習用の{rows}を見るたびに直します。いちばん濃い紫が、その種類の決め手です。</translation>
    </message>
    <message>
        <source>Each line is a weight: purple adds, pink takes away.</source>
        <translation>線は重み。紫は足し、ピンクは引きます。</translation>
    </message>
    <message>
        <source>✓ true</source>
        <translation>✓ 正解</translation>
    </message>
    <message>
        <source>Each point behind divides the odds by 2.7 → {odds}</source>
        <translation>1点負けるごとに可能性は2.7分の1 → {odds}</translation>
    </message>
    <message>
        <source>Points for each answer</source>
        <translation>答えごとの点数</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>重み</translation>
    </message>
    <message>
        <source>points</source>
        <translation>点数</translation>
    </message>
    <message>
        <source>Show as a table</source>
        <translation>表で見る</translation>
    </message>
    <message>
        <source>Never trained on, so not known by heart.</source>
        <translation>学習に使わないので丸暗記できません。</translation>
    </message>
    <message>
        <source>{name}: {output:.10f} (ideal {ideal:.4g})</source>
        <translation>{name}: {output:.10f}（理想値 {ideal:.4g}）</translation>
    </message>
    <message>
        <source>What has it learned?</source>
        <translation>何を学んだ？</translation>
    </message>
    <message>
        <source>Show as colours</source>
        <translation>色で見る</translation>
    </message>
    <message>
        <source>Weights for raw measurements</source>
        <translation>元の測定値に対する重み</translation>
    </message>
    <message>
        <source>{name} (frozen)</source>
        <translation>{name}（固定）</translation>
    </message>
    <message>
        <source>Weights: what counts for (+) or against (−) an answer. Drag one up or down.</source>
        <translation>＋の重みはその答えを強め、−は弱めます。上下にドラッグできます。</translation>
    </message>
    <message>
        <source>Its weights, for measurements just as they are typed.</source>
        <translation>入力したままの測定値に対する重みです。</translation>
    </message>
    <message>
        <source>Weights: purple counts for, pink against.</source>
        <translation>重みは紫がプラス、ピンクがマイナスです。</translation>
    </message>
    <message>
        <source>Placed: {count:,}. Wrong: {wrong:,}.</source>
        <translation>{count:,}件のうち、まちがいは{wrong:,}件。</translation>
    </message>
    <message>
        <source>How it sorts the test</source>
        <translation>テストの仕分け</translation>
    </message>
    <message>
        <source>Each moves towards its answer. Ringed: wrong.</source>
        <translation>答えのほうへ動きます。丸印はまちがい。</translation>
    </message>
    <message>
        <source>Each moves towards its answer.</source>
        <translation>答えのほうへ動きます。</translation>
    </message>
    <message>
        <source>Which look alike to it?</source>
        <translation>どれが似て見える？</translation>
    </message>
    <message>
        <source>Pictures that stir the same hidden units lie close together. As it learns, each kind gathers.</source>
        <translation>同じ隠れユニットが反応する画像ほど近くに並びます。学習が進むと、種類ごとに集まります。</translation>
    </message>
    <message>
        <source>With no hidden layer, only the first stage places them, so they never move.</source>
        <translation>隠れ層がないと位置は前段だけで決まるので、動きません。</translation>
    </message>
    <message>
        <source>With no hidden layer, only their pixels place them, so they never move.</source>
        <translation>隠れ層がないと位置は画素だけで決まるので、画像は動きません。</translation>
    </message>
    <message>
        <source>{truth} called {answer}: {count:,}</source>
        <translation>{truth}を{answer}と答えた数: {count:,}</translation>
    </message>
    <message>
        <source>Selected: {cell}.</source>
        <translation>選択中: {cell}。</translation>
    </message>
    <message>
        <source>Map of the answers</source>
        <translation>答えの分布図</translation>
    </message>
    <message>
        <source>The answer</source>
        <translation>答え</translation>
    </message>
    <message>
        <source>training mistake</source>
        <translation>学習用でのまちがい</translation>
    </message>
    <message>
        <source>mistake</source>
        <translation>誤り</translation>
    </message>
    <message>
        <source>{answer}?</source>
        <translation>{answer}？</translation>
    </message>
    <message>
        <source>What curve does it fit?</source>
        <translation>どんな線になる？</translation>
    </message>
    <message>
        <source>Dots are real {rows}. The line is its answer.</source>
        <translation>点は実際の{rows}、線はネットワークの答えです。</translation>
    </message>
    <message>
        <source>What if two values change?</source>
        <translation>2 つの値を変えると？</translation>
    </message>
    <message>
        <source>The colour is its answer if the other values stay as you set them.</source>
        <translation>色は、ほかの値を入力したままにしたときの答えです。</translation>
    </message>
    <message>
        <source>Where would you draw the line?</source>
        <translation>あなたなら、どこに線を引く？</translation>
    </message>
    <message>
        <source>this one</source>
        <translation>いまの値</translation>
    </message>
    <message>
        <source>with an outline: kept for the test</source>
        <translation>ふちどり：テスト用</translation>
    </message>
    <message>
        <source>{rows} drawn</source>
        <translation>{rows}を表示</translation>
    </message>
    <message>
        <source>Colour: its answer</source>
        <translation>色：その場所での答え</translation>
    </message>
    <message>
        <source>Network diagram</source>
        <translation>ネットワーク図</translation>
    </message>
    <message>
        <source>Units in each layer, from the inputs on: {sizes}</source>
        <translation>入力から順に、各層のユニット数: {sizes}</translation>
    </message>
    <message>
        <source>{count:,} more</source>
        <translation>ほか{count:,}個</translation>
    </message>
    <message>
        <source>Use all rows</source>
        <translation>全行を使う</translation>
    </message>
    <message>
        <source>The last result is not for this network.</source>
        <translation>前回の結果は、このネットワークのものではありません。</translation>
    </message>
    <message>
        <source>This is not for the network on screen.</source>
        <translation>これは画面のネットワークの結果ではありません。</translation>
    </message>
    <message>
        <source>Made with other settings.</source>
        <translation>別の設定での結果です。</translation>
    </message>
    <message>
        <source>Stopped early.</source>
        <translation>途中で中止しました。</translation>
    </message>
    <message>
        <source>{share:.0%} done</source>
        <translation>{share:.0%} 完了</translation>
    </message>
    <message>
        <source>Takes about a second.</source>
        <translation>約 1 秒かかります。</translation>
    </message>
    <message>
        <source>Takes about {count:.0f} seconds.</source>
        <translation>約 {count:.0f} 秒かかります。</translation>
    </message>
    <message>
        <source>Takes about {count:,.0f} minutes.</source>
        <translation>約 {count:,.0f} 分かかります。</translation>
    </message>
    <message>
        <source>Pasted cells</source>
        <translation>貼り付けたセル</translation>
    </message>
    <message>
        <source>Pasted picture</source>
        <translation>貼り付けた画像</translation>
    </message>
    <message>
        <source>Open a table or a project</source>
        <translation>表またはプロジェクトを開く</translation>
    </message>
    <message>
        <source>Choose a folder with a subfolder for each kind</source>
        <translation>種類ごとのサブフォルダーがあるフォルダーを選択</translation>
    </message>
    <message>
        <source>Classify a folder</source>
        <translation>フォルダーを判定</translation>
    </message>
    <message>
        <source>There is nothing to paste. Copy some cells from a spreadsheet first.</source>
        <translation>貼り付けるものがありません。先に表計算ソフトでセルをコピーしてください。</translation>
    </message>
    <message>
        <source>Add rows from a file</source>
        <translation>ファイルから行を追加</translation>
    </message>
    <message>
        <source>Classify a file</source>
        <translation>ファイルを判定</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>進み具合</translation>
    </message>
    <message>
        <source>Add pictures</source>
        <translation>画像を追加</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>名前を付けて保存</translation>
    </message>
    <message>
        <source>A file of that name, ending in {suffix}, exists. Replace it?</source>
        <translation>同じ名前の {suffix} ファイルがあります。置き換えますか？</translation>
    </message>
    <message>
        <source>Save picture</source>
        <translation>画像を保存</translation>
    </message>
    <message>
        <source>Width</source>
        <translation>幅</translation>
    </message>
    <message>
        <source>Height</source>
        <translation>高さ</translation>
    </message>
    <message>
        <source>PNG at {dpi} dpi, or SVG.</source>
        <translation>PNG（{dpi} dpi）または SVG で保存します。</translation>
    </message>
    <message>
        <source>This panel shows photographs, and no export holds those.</source>
        <translation>このパネルには写真が写っているため、書き出せません。</translation>
    </message>
    <message>
        <source>Copy picture</source>
        <translation>画像をコピー</translation>
    </message>
    <message>
        <source>Save picture…</source>
        <translation>画像を保存…</translation>
    </message>
    <message>
        <source>Save the replay…</source>
        <translation>学習の動画を保存…</translation>
    </message>
    <message>
        <source>Recording the replay…</source>
        <translation>動画を作成中…</translation>
    </message>
    <message>
        <source>no answer</source>
        <translation>判定なし</translation>
    </message>
    <message>
        <source>Really {truth}.</source>
        <translation>正解は{truth}。</translation>
    </message>
    <message>
        <source>not trained yet</source>
        <translation>未学習</translation>
    </message>
    <message>
        <source>nothing drawn</source>
        <translation>まだ何もありません</translation>
    </message>
    <message>
        <source>no picture</source>
        <translation>画像なし</translation>
    </message>
    <message>
        <source>Its answer for “{name}”.</source>
        <translation>「{name}」についての答えです。</translation>
    </message>
    <message>
        <source>Really {truth} (a test picture).</source>
        <translation>正解は {truth}（テスト用）。</translation>
    </message>
    <message>
        <source>Really {truth} (used in training).</source>
        <translation>正解は {truth}（学習に使用）。</translation>
    </message>
    <message>
        <source>Really {truth} (line {line}, kept back for the test).</source>
        <translation>正解: {truth}（{line} 行目、テスト用）</translation>
    </message>
    <message>
        <source>Really {truth} (line {line}, used in training).</source>
        <translation>正解: {truth}（{line} 行目、学習用）</translation>
    </message>
    <message>
        <source>How strongly it leans to each answer</source>
        <translation>それぞれの答えへの自信の強さ</translation>
    </message>
    <message>
        <source>Nearest known examples</source>
        <translation>いちばん近い学習データ</translation>
    </message>
    <message>
        <source>{name}, line {line}</source>
        <translation>{name}（{line} 行目）</translation>
    </message>
    <message>
        <source>What each column adds to this answer</source>
        <translation>この答えへの各列の寄与</translation>
    </message>
    <message>
        <source>Its reasons will appear here.</source>
        <translation>ここに理由が表示されます。</translation>
    </message>
    <message>
        <source>Working out its reasons…</source>
        <translation>理由を計算しています…</translation>
    </message>
    <message>
        <source>{count:,} other columns</source>
        <translation>ほかの{count:,}列</translation>
    </message>
    <message>
        <source>not ticked</source>
        <translation>チェックなし</translation>
    </message>
    <message>
        <source>missing</source>
        <translation>欠損</translation>
    </message>
    <message>
        <source>{name}: {value}</source>
        <translation>{name}: {value}</translation>
    </message>
    <message>
        <source>typical</source>
        <translation>代表値</translation>
    </message>
    <message>
        <source>blank</source>
        <translation>空欄</translation>
    </message>
    <message>
        <source>Show the nearest known rows</source>
        <translation>よく似た学習データを表示</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>ばらつき</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>点の数</translation>
    </message>
    <message>
        <source>Name of a kind</source>
        <translation>種類の名前</translation>
    </message>
    <message>
        <source>Show the next pictures of this kind.</source>
        <translation>この種類の続きの画像を表示します。</translation>
    </message>
    <message>
        <source>Pictures of one kind</source>
        <translation>この種類の画像</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>追加</translation>
    </message>
    <message>
        <source>Pictures from files…</source>
        <translation>画像ファイルから…</translation>
    </message>
    <message>
        <source>There is no picture to paste. Copy one first.</source>
        <translation>貼り付ける画像がありません。先にコピーしてください。</translation>
    </message>
    <message>
        <source>Add the drawing on the pad to this kind.</source>
        <translation>パッドの絵をこの種類に加えます。</translation>
    </message>
    <message>
        <source>Add drawing</source>
        <translation>絵を追加</translation>
    </message>
    <message>
        <source>Remove the chosen picture</source>
        <translation>選んだ画像を外す</translation>
    </message>
    <message>
        <source>Drop pictures on a kind to add them.</source>
        <translation>種類の上に画像をドロップすると追加できます。</translation>
    </message>
    <message>
        <source>Take removed pictures back</source>
        <translation>外した画像を戻す</translation>
    </message>
    <message>
        <source>Choose the folder of a new kind</source>
        <translation>新しい種類のフォルダーを選択</translation>
    </message>
    <message>
        <source>Draw, and add it to a kind</source>
        <translation>描いて、種類に加えよう</translation>
    </message>
    <message>
        <source>Remove every drawing, to teach it your own. Type over a name to change it.</source>
        <translation>絵をすべて消して、自分の絵を教えます。名前は書き換えられます。</translation>
    </message>
    <message>
        <source>No drawings yet</source>
        <translation>まだ絵がありません</translation>
    </message>
    <message>
        <source>This one is in the table.</source>
        <translation>これは表にある画像です。</translation>
    </message>
    <message>
        <source>Wrong? Teach it. That was:</source>
        <translation>違ったら正解を教えましょう:</translation>
    </message>
    <message>
        <source>No, that was “{name}”</source>
        <translation>いいえ、「{name}」です</translation>
    </message>
    <message>
        <source>What the drawing really is</source>
        <translation>書いたものの正解</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>選ぶ…</translation>
    </message>
    <message>
        <source>No pictures.</source>
        <translation>画像はありません。</translation>
    </message>
    <message>
        <source>Pictures: {count:,}. {names}</source>
        <translation>画像 {count:,} 枚。{names}</translation>
    </message>
    <message>
        <source>Which does it get wrong?</source>
        <translation>どれをまちがえる？</translation>
    </message>
    <message>
        <source>Mistakes: {count:,}. Under each: what it really is → what it was taken for.</source>
        <translation>誤りは {count:,} 枚です。画像の下は「正解 → 答え」です。</translation>
    </message>
    <message>
        <source>None.</source>
        <translation>ありません。</translation>
    </message>
    <message>
        <source>Closest that it learned from</source>
        <translation>よく似た学習データ</translation>
    </message>
    <message>
        <source>Drawing pad</source>
        <translation>手書きパッド</translation>
    </message>
    <message>
        <source>It shows the chosen example.</source>
        <translation>選んだ例を表示しています。</translation>
    </message>
    <message>
        <source>Strokes drawn: {count:,}.</source>
        <translation>描いた線は {count:,} 本です。</translation>
    </message>
    <message>
        <source>What the network sees</source>
        <translation>ネットワークが見る画像</translation>
    </message>
    <message>
        <source>Wipe the pad. A right click on it does the same.</source>
        <translation>パッドを消します。パッドの右クリックでも消せます。</translation>
    </message>
    <message>
        <source>A drawing is stood upright, scaled and centred like the table&apos;s pictures.</source>
        <translation>書いたものは、表の画像に合わせて傾き、大きさ、位置を整えます。</translation>
    </message>
    <message>
        <source>The picture to classify</source>
        <translation>判定する画像</translation>
    </message>
    <message>
        <source>It looked most at the {place}.</source>
        <translation>いちばんよく見たのは{place}です。</translation>
    </message>
    <message>
        <source>Drop or paste a picture, or click one on the page</source>
        <translation>画像をドロップか貼り付け、または画面の画像をクリック</translation>
    </message>
    <message>
        <source>The bright parts speak for its answer. Is that the thing, or its background?</source>
        <translation>明るい部分が答えの根拠です。見ているのは物でしょうか、背景でしょうか？</translation>
    </message>
    <message>
        <source>Show where it looked</source>
        <translation>どこを見たかを表示</translation>
    </message>
    <message>
        <source>What the first stage makes of a picture</source>
        <translation>前段が画像から取り出すもの</translation>
    </message>
    <message>
        <source>The picture becomes edges, then parts, and then {count} numbers.</source>
        <translation>画像は輪郭、部分の順に変換され、最後に {count} 個の数値になります。</translation>
    </message>
    <message>
        <source>picture</source>
        <translation>画像</translation>
    </message>
    <message>
        <source>edges</source>
        <translation>輪郭</translation>
    </message>
    <message>
        <source>parts</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>数値</translation>
    </message>
    <message>
        <source>Fixed: a first stage that others trained, on other pictures.</source>
        <translation>固定: ほかの人が別の画像で学習させた前段。</translation>
    </message>
    <message>
        <source>Learning here: only the last part, which weighs those {count} numbers.</source>
        <translation>ここで学習: その {count} 個の数値に重みをかける最後の部分だけ。</translation>
    </message>
    <message>
        <source>Which part is learning?</source>
        <translation>学習するのはどの部分？</translation>
    </message>
    <message>
        <source>The first layer&apos;s weights, as pictures</source>
        <translation>最初の層の重み（画像で表示）</translation>
    </message>
    <message>
        <source>A square of {side} × {side} weights for each of: {names}</source>
        <translation>次のそれぞれに {side} × {side} 個の重みの四角があります：{names}</translation>
    </message>
    <message>
        <source>Each square is a pattern that it looks for. Ink on purple fits; on pink, not.</source>
        <translation>四角は、ネットワークが探す模様です。紫は線があってほしい所、ピンクはその逆です。</translation>
    </message>
    <message>
        <source>A square for each answer. Ink on purple counts for it; on pink, against.</source>
        <translation>四角は答えごとの重みです。線が紫に重なるとプラス、ピンクではマイナスです。</translation>
    </message>
    <message>
        <source>The first {shown} of {count:,}.</source>
        <translation>全 {count:,} 個のうち、最初の {shown} 個です。</translation>
    </message>
    <message>
        <source>The chance of each next letter</source>
        <translation>次の文字の確率</translation>
    </message>
    <message>
        <source>Type a beginning</source>
        <translation>書き出しを入力</translation>
    </message>
    <message>
        <source>Picks one letter by chance. The taller its bar, the likelier it is.</source>
        <translation>1文字をくじで選びます。棒が高い文字ほど出やすくなります。</translation>
    </message>
    <message>
        <source>Roll the dice</source>
        <translation>サイコロを振る</translation>
    </message>
    <message>
        <source>The temperature. Careful favours the likeliest letters; bold evens the chances.</source>
        <translation>温度です。慎重にすると確率の高い文字がさらに出やすくなり、大胆にすると確率がならされます。</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Careful</source>
        <translation>慎重</translation>
    </message>
    <message>
        <source>Bold</source>
        <translation>大胆</translation>
    </message>
    <message>
        <source>What comes next?</source>
        <translation>次に来る文字は？</translation>
    </message>
    <message>
        <source>Which bar will be tallest?</source>
        <translation>いちばん高くなる棒はどれでしょう？</translation>
    </message>
    <message>
        <source>It sees only “{letters}”.</source>
        <translation>見ているのは「{letters}」だけです。</translation>
    </message>
    <message>
        <source>The first letter of a word.</source>
        <translation>単語の最初の文字です。</translation>
    </message>
    <message>
        <source>The word ends. It is one of its training words.</source>
        <translation>ここで終わりです。学習した単語と同じになりました。</translation>
    </message>
    <message>
        <source>The word ends. It is none of its training words.</source>
        <translation>ここで終わりです。学習した単語にはないものです。</translation>
    </message>
    <message>
        <source>Words that it has written</source>
        <translation>ネットワークが書いた単語</translation>
    </message>
    <message>
        <source>{word} (a copy)</source>
        <translation>{word}（学習した単語と同じ）</translation>
    </message>
    <message>
        <source>Write more</source>
        <translation>もっと書く</translation>
    </message>
    <message>
        <source>What it writes</source>
        <translation>ネットワークが書いたもの</translation>
    </message>
    <message>
        <source>Yellow: the same as one of its training words ({copied} of {count}).</source>
        <translation>黄色は、学習した単語と同じものです（{count}個中{copied}個）。</translation>
    </message>
    <message>
        <source>From A to Z. Grey: the same word again.</source>
        <translation>アルファベット順です。灰色は、同じ語のくり返しです。</translation>
    </message>
    <message>
        <source>Which of these are among its training words?</source>
        <translation>学習した単語と同じものは、どれでしょう？</translation>
    </message>
    <message>
        <source>Network of the committee</source>
        <translation>合議の中のネットワーク</translation>
    </message>
    <message>
        <source>What does it mix up?</source>
        <translation>何と何をまちがえる？</translation>
    </message>
    <message>
        <source>Test {rows}, counted. Those on the diagonal are right.</source>
        <translation>テスト用の{rows}の数です。対角線上が正解です。</translation>
    </message>
    <message>
        <source>How close does it get?</source>
        <translation>どこまで当たる？</translation>
    </message>
    <message>
        <source>A right answer lies on the line. An arrow is a test row beyond the edge.</source>
        <translation>正しい答えは線の上に乗ります。矢印は範囲外にあるテストデータです。</translation>
    </message>
    <message>
        <source>Dots are test {rows}. A right answer lies on the line.</source>
        <translation>点はテスト用の{rows}です。予測が当たると線の上に乗ります。</translation>
    </message>
    <message>
        <source>Comma</source>
        <translation>カンマ</translation>
    </message>
    <message>
        <source>Semicolon</source>
        <translation>セミコロン</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>タブ</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空白</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>シート</translation>
    </message>
    <message>
        <source>Header</source>
        <translation>見出し行</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>サンプル</translation>
    </message>
    <message>
        <source>in rows</source>
        <translation>行に並ぶ</translation>
    </message>
    <message>
        <source>in columns</source>
        <translation>列に並ぶ</translation>
    </message>
    <message>
        <source>Separator</source>
        <translation>区切り文字</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>文字コード</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自動</translation>
    </message>
    <message>
        <source>Lock the seed</source>
        <translation>シードを固定</translation>
    </message>
    <message>
        <source>Start every new run from the same weights.</source>
        <translation>毎回同じ重みから学習を始めます。</translation>
    </message>
    <message>
        <source>Counts as missing.</source>
        <translation>欠損値として扱います。</translation>
    </message>
    <message>
        <source>Read as {value:g}.</source>
        <translation>{value:g} として読みました。</translation>
    </message>
    <message>
        <source>Drag it up or down, or double-click to type.</source>
        <translation>上下にドラッグするか、ダブルクリックして入力します。</translation>
    </message>
    <message>
        <source>Short lessons to follow or to teach. Your own work is kept.</source>
        <translation>自習にも授業にも使える短いレッスンです。作業中の内容は残ります。</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>レッスン</translation>
    </message>
    <message>
        <source>Train or pause (Space).</source>
        <translation>学習または一時停止（スペースキー）。</translation>
    </message>
    <message>
        <source>Choose a sample table.</source>
        <translation>サンプルの表を選びます。</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>開く…</translation>
    </message>
    <message>
        <source>Open a table or a project.</source>
        <translation>表またはプロジェクトを開きます。</translation>
    </message>
    <message>
        <source>Leave (Esc)</source>
        <translation>ぬける (Esc)</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>自分で設定</translation>
    </message>
    <message>
        <source>Learning rate (nudge size)</source>
        <translation>学習率（直す幅）</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>設定…</translation>
    </message>
    <message>
        <source>Every other setting.</source>
        <translation>その他のすべての設定です。</translation>
    </message>
    <message>
        <source>More…</source>
        <translation>詳細…</translation>
    </message>
    <message>
        <source>Draw a few of each kind</source>
        <translation>種類ごとに数枚ずつ描こう</translation>
    </message>
    <message>
        <source>With the random weights that it starts from: {score}.</source>
        <translation>最初のでたらめな重みでは、{score}です。</translation>
    </message>
    <message>
        <source>The outlined dots are kept from it, as a test.</source>
        <translation>ふちどりのある点はテスト用で、学習には使いません。</translation>
    </message>
    <message>
        <source>It guesses, sees how wrong it was, and nudges its weights. Again and again.</source>
        <translation>答える、誤差を測る、重みを少し直す。これを何度もくり返します。</translation>
    </message>
    <message>
        <source>Made with other settings. Press Train to use the new ones.</source>
        <translation>別の設定での結果です。新しい設定を使うには「学習する」を押します。</translation>
    </message>
    <message>
        <source>Will {columns} be known when the answer is needed? Say so on the Data page.</source>
        <translation>答えが必要な時点で{columns}は分かっていますか？「データ」ページで答えてください。</translation>
    </message>
    <message>
        <source>Testing it without {columns} too…</source>
        <translation>{columns}なしでもテストしています…</translation>
    </message>
    <message>
        <source>It guesses {guess}…</source>
        <translation>答えは「{guess}」…</translation>
    </message>
    <message>
        <source>It looks at one example, whose true answer we know.</source>
        <translation>正解のわかっている例を 1 つ見せます。</translation>
    </message>
    <message>
        <source>It guessed {guess}. No: {truth}.</source>
        <translation>答えは「{guess}」でしたが、正解は「{truth}」です。</translation>
    </message>
    <message>
        <source>So the weights to blame are nudged. A higher learning rate nudges further: quicker, but it may overshoot.</source>
        <translation>そこで、原因になった重みを少し直します。学習率が大きいほど速く進みますが、行き過ぎることもあります。</translation>
    </message>
    <message>
        <source>It guessed {guess}. Yes: {truth}.</source>
        <translation>答えは「{guess}」、正解も「{truth}」です。</translation>
    </message>
    <message>
        <source>The weights are still nudged a little, to make it surer.</source>
        <translation>もっと自信を持てるように、重みは少しだけ動きます。</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>次のレッスン</translation>
    </message>
    <message>
        <source>Now try it yourself</source>
        <translation>自分で試してみる</translation>
    </message>
    <message>
        <source>Leave</source>
        <translation>ぬける</translation>
    </message>
    <message>
        <source>Go back to your own work.</source>
        <translation>自分の作業に戻ります。</translation>
    </message>
    <message>
        <source>Rehearsing the lesson for its numbers…</source>
        <translation>数値を得るため、レッスンをリハーサルしています…</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>ファイル(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>開く(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a &amp;folder of pictures…</source>
        <translation>画像のフォルダーを開く(&amp;F)…</translation>
    </message>
    <message>
        <source>Sa&amp;mples</source>
        <translation>サンプル(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Recent files</source>
        <translation>最近使ったファイル(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Unsaved work</source>
        <translation>未保存の作業(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Save project</source>
        <translation>プロジェクトを保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save project &amp;as…</source>
        <translation>名前を付けて保存(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Classify a file…</source>
        <translation>ファイルを判定(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>書き出し(&amp;E)</translation>
    </message>
    <message>
        <source>Report (HTML)…</source>
        <translation>レポート (HTML)…</translation>
    </message>
    <message>
        <source>Take-away page (HTML)…</source>
        <translation>配布用ページ (HTML)…</translation>
    </message>
    <message>
        <source>Weights…</source>
        <translation>重み…</translation>
    </message>
    <message>
        <source>Error history…</source>
        <translation>誤差の記録…</translation>
    </message>
    <message>
        <source>Test outputs…</source>
        <translation>テストの出力値…</translation>
    </message>
    <message>
        <source>Network (ONNX)…</source>
        <translation>ネットワーク (ONNX)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>終了(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>編集(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>元に戻す(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>やり直す(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Paste cells</source>
        <translation>セルを貼り付け(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>実行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Train or pause</source>
        <translation>学習／一時停止(&amp;T)</translation>
    </message>
    <message>
        <source>Step one epoch</source>
        <translation>1 エポック進める</translation>
    </message>
    <message>
        <source>Stop this run here</source>
        <translation>ここで学習を終える</translation>
    </message>
    <message>
        <source>Train more</source>
        <translation>続けて学習</translation>
    </message>
    <message>
        <source>Reset to an untrained network</source>
        <translation>未学習の状態に戻す</translation>
    </message>
    <message>
        <source>Replay this run</source>
        <translation>この学習を再生</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>表示(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>レッスン(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Save this step as a project…</source>
        <translation>このステップをプロジェクトとして保存(&amp;S)…</translation>
    </message>
    <message>
        <source>Teacher&apos;s notes to print (HTML)…</source>
        <translation>印刷用の指導メモ (HTML)…</translation>
    </message>
    <message>
        <source>Worksheet to print (HTML)…</source>
        <translation>印刷用のワークシート (HTML)…</translation>
    </message>
    <message>
        <source>Lesson plans to print (HTML)…</source>
        <translation>印刷用の授業の進め方 (HTML)…</translation>
    </message>
    <message>
        <source>Teacher&apos;s &amp;notes</source>
        <translation>指導メモ(&amp;N)</translation>
    </message>
    <message>
        <source>Do what comes next</source>
        <translation>次へ進む</translation>
    </message>
    <message>
        <source>Go back</source>
        <translation>前に戻る</translation>
    </message>
    <message>
        <source>Try this step, or pause it</source>
        <translation>このステップを実行／一時停止</translation>
    </message>
    <message>
        <source>Leave the lesson</source>
        <translation>レッスンをぬける</translation>
    </message>
    <message>
        <source>&amp;Present</source>
        <translation>発表モード(&amp;P)</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>システムに合わせる</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>ライト</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>ダーク</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>テーマ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>言語 / Language(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>ヘルプ(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>このアプリについて(&amp;A)</translation>
    </message>
    <message>
        <source>Watch a small neural network learn, then use it. MIT licence.</source>
        <translation>小さなニューラルネットワークが学ぶ様子を見て、そのまま使えます。MIT ライセンス。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>閉じる</translation>
    </message>
    <message>
        <source>{file} has the columns that your network reads, but not the one it predicts.</source>
        <translation>{file} にはネットワークの入力の列がありますが、予測する列がありません。</translation>
    </message>
    <message>
        <source>Classify these rows</source>
        <translation>この表を判定する</translation>
    </message>
    <message>
        <source>Inside</source>
        <translation>しくみ</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比較</translation>
    </message>
    <message>
        <source>Classify</source>
        <translation>判定</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>ページ</translation>
    </message>
    <message>
        <source>Measurements</source>
        <translation>測定値</translation>
    </message>
    <message>
        <source>Pictures and words</source>
        <translation>画像とことば</translation>
    </message>
    <message>
        <source>Points on a plane</source>
        <translation>平面上の点</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>タイムライン</translation>
    </message>
    <message>
        <source>Drag to rewind every view.</source>
        <translation>ドラッグすると、すべての表示が巻き戻ります。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Go on from these weights.</source>
        <translation>今の重みから学習を続けます。</translation>
    </message>
    <message>
        <source>Slow</source>
        <translation>ゆっくり</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>ふつう</translation>
    </message>
    <message>
        <source>Instant</source>
        <translation>一気に</translation>
    </message>
    <message>
        <source>One example at a time; paced to a few seconds; or flat out. The numbers are the same.</source>
        <translation>「ゆっくり」は 1 例ずつ、「ふつう」は数秒かけて、「一気に」は全速力で学習します。結果は同じです。</translation>
    </message>
    <message>
        <source>Best: {epoch:,} / {goal:,}</source>
        <translation>最良: {epoch:,} / {goal:,}</translation>
    </message>
    <message>
        <source>There is no lesson {number}. The lessons run from 1 to {count}.</source>
        <translation>レッスン {number} はありません。1〜{count} から選んでください。</translation>
    </message>
    <message>
        <source>Your work could not be kept. Save it somewhere else, or close again to lose it.</source>
        <translation>作業を自動保存できませんでした。別の場所に保存してください。もう一度閉じると作業は失われます。</translation>
    </message>
    <message>
        <source>Your work could not be kept. Save it somewhere else, or log out again to lose it.</source>
        <translation>作業内容を保存できませんでした。別の場所に保存してください。もう一度ログアウトすると、作業内容は失われます。</translation>
    </message>
    <message>
        <source>Lesson {number}</source>
        <translation>レッスン {number}</translation>
    </message>
    <message>
        <source>From {share} up, the answer is {name}.</source>
        <translation>{share} 以上なら「{name}」と答えます。</translation>
    </message>
    <message>
        <source>Bars: how sure of each kind.</source>
        <translation>棒は種類ごとの自信。</translation>
    </message>
    <message>
        <source>Bars: its yeses. Dashes: the truth.</source>
        <translation>棒は「はい」の強さ、横線は正解。</translation>
    </message>
    <message>
        <source>Where it draws the line</source>
        <translation>境界線の引き方</translation>
    </message>
    <message>
        <source>{name}, on average</source>
        <translation>{name}（平均）</translation>
    </message>
    <message>
        <source>This one</source>
        <translation>いまの値では</translation>
    </message>
    <message>
        <source>What each value adds to how sure it is.</source>
        <translation>それぞれの値が自信をどれだけ動かすか。</translation>
    </message>
    <message>
        <source>About nine true values in ten fall in such a range.</source>
        <translation>実際の値は、10 回に 9 回ほどこの範囲に入ります。</translation>
    </message>
    <message>
        <source>Within their likely range</source>
        <translation>予測区間内</translation>
    </message>
    <message>
        <source>Bars: its answers. Dashes: the truth.</source>
        <translation>棒は答え、横線は正解。</translation>
    </message>
    <message>
        <source>What it predicts where</source>
        <translation>場所ごとの予測</translation>
    </message>
    <message>
        <source>A typical answer</source>
        <translation>平均的な答え</translation>
    </message>
    <message>
        <source>What each value adds to a typical answer.</source>
        <translation>それぞれの値が平均的な答えをどれだけ動かすか。</translation>
    </message>
    <message>
        <source>top left</source>
        <translation>左上</translation>
    </message>
    <message>
        <source>top</source>
        <translation>上</translation>
    </message>
    <message>
        <source>top right</source>
        <translation>右上</translation>
    </message>
    <message>
        <source>left-hand side</source>
        <translation>左</translation>
    </message>
    <message>
        <source>centre</source>
        <translation>中央</translation>
    </message>
    <message>
        <source>right-hand side</source>
        <translation>右</translation>
    </message>
    <message>
        <source>bottom left</source>
        <translation>左下</translation>
    </message>
    <message>
        <source>bottom</source>
        <translation>下</translation>
    </message>
    <message>
        <source>bottom right</source>
        <translation>右下</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>凡例</translation>
    </message>
    <message>
        <source>Sepals: {sepal_length:.3g} by {sepal_width:.3g}. Petals: {petal_length:.3g} by {petal_width:.3g}.</source>
        <translation>がく片は長さ {sepal_length:.3g}、幅 {sepal_width:.3g}。花びらは長さ {petal_length:.3g}、幅 {petal_width:.3g}。</translation>
    </message>
    <message>
        <source>Before: {score}</source>
        <translation>前回：{score}</translation>
    </message>
    <message>
        <source>Grey is high error. Each dot on a trail is one step.</source>
        <translation>灰色が濃いほど誤差が大きい所です。道すじの点1つが1歩です。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>時間</translation>
    </message>
    <message>
        <source>likely range</source>
        <translation>予想範囲</translation>
    </message>
    <message>
        <source>test begins</source>
        <translation>テスト開始</translation>
    </message>
    <message>
        <source>The less the colours overlap, the more it helps.</source>
        <translation>色の重なりが少ないほど役に立ちます。</translation>
    </message>
    <message>
        <source>Columns it uses</source>
        <translation>使う列</translation>
    </message>
</context>
</TS>
