"""The words of score sheets, in all of the app's languages.

`python -m tools.translations` writes this from the catalogs.
"""

# fmt: off
# ruff: noqa
KNOWN: dict[str, str] = {
    "and": "and e ed en et i oraz si und y şi și と",
    "against": "contra contre contro gegen kontra tegen v versus vs x 対",
    "date": "dag data date dates datetime datum day dia dzień día fecha giorno jour tag timestamp when zi ziua 対戦日 年月日 日 日にち 日付 日時 月日",
    "month": "luna maand mes mese miesiąc mois monat month mês 月",
    "year": "an anno année ano año jaar jahr rok year 年",
    "note": "anmerkung bemerkung bemerkungen comentarii comentario comentarios comentariu comentário comentários comment commentaire commentaires commenti commento comments komentarz kommentar memo nota notas notatka notatki note notes notitie notities notiz notizen obs observaciones observação observações observații opmerking opmerkingen remark remarks remarque remarques uwagi コメント メモ 備考",
    "total": "cumul gesamt gesamtpunkte ogółem razem totaal totais total totale totales totali totaux łącznie トータル 合計 合計点 累計 総計 計",
    "wins": "overwinningen siege victoires victorias victorii vittorie vitórias wins wygrane zwycięstwa 勝ち数 勝利数 勝数",
    "summary": "average avg best bilan diferença diff difference differenz differenza estatísticas gap gemiddeld gemiddelde high highest lead lowest margin mean media medie moyenne média overall overzicht podsumowanie promedio resumen resumo rezumat riepilogo résumé różnica schnitt som soma somma somme statistiche statistics statistieken statistik statistiques stats statystyki subtotal sum suma summary summe totals verschil winning worst écart średnia 小計 平均 平均点 最低 最高 点差 集計",
    "winner": "câștigător câștigătorul gagnant gagnante gana ganador ganadora ganhador ganhadora gewinner out sieger vainqueur vencedor vencedora vincitore vincitrice winnaar winnares winner won wygrał wygrała zwycięzca zwyciężczyni 優勝 優勝者 勝ち 勝者",
    "place": "classement classifica colocação loc lugar miejsce plaats place platz positie position posizione posição posto pozycja puesto rang rank 順位",
    "measure": "bet cel dauer doel duración durata duration duração durée duur giocatori goal gracze hands jogadores joueurs jucători jugadores left length manches mins minute minuten minutes minuti minutos minuty obiettivo objectif objetivo players rodadas rondas rondes rounds runden rundy spelers spieldauer target ziel ラウンド数 人数 参加者 所要時間 目標",
    "detail": "carteador dealer dealt deler donneur donneuse geber gever host leader lieu locatie location loser luogo mazziere ort perdant perdedor perdente przegrany rozdający venue verliezer weekday where ディーラー 場所 敗者 曜日 親",
    "time": "czas godzina heure hora horário ora orario start started tijd tijdstip time uhrzeit zeit 時刻 時間 開始",
    "round": "beurt deal donne hand manche mano mâna mão rd rnd rodada ronda ronde round rozdanie runda runde smazzata tour tura turn turno ラウンド ラウンド目 回 回戦 回目",
    "session": "abend avond evening night noite saison seara season seizoen semaine semana serata sesiune sesión sesja sessie session sessione sessão settimana sezon soirée stagione séance table temporada tydzień week wieczór woche シーズン 週",
    "game": "game games gara gioco gra gry jeu joc jocul jogo juego match mecz partia partida partie partij partita potje spel spiel ゲーム ゲーム目 試合 試合目",
    "points": "pkt placar points pontos pontuação pts puncte punkte punkty punteggio punten punti puntos puntuación scor score scores wynik スコア ポイント 得点 点 点数",
    "names": "giocatore giocatrice gracz imię jogador jogadora joueur joueuse jucător jugador naam name names nom nombre nome nume player prénom speler spieler zawodnik プレイヤー プレーヤー 名前 氏名",
    "number": "id index lp no nr num number numer numero nummer numéro număr número order row unnamed 番号",
    "fillers": "aantal anzahl da de del della des di do du final grand her het his kto la le liczba meine mele mes meus miei mijn mis moje my n of opponent our played s sus the their van went who your 第",
    "seats": "adversaire adversário avversario away casa challenger domicile east est este extérieur first gast gazda gegner gospodarz gość guest heim home invité leste local noord nord norte north oaspete oeste oost opponent ospite ost ouest ovest południe przeciwnik północ rival second south sud sul sur süd tegenstander thuis vest visitante visitor west wschód zachód zuid アウェイ ホーム 相手 自分",
    "weekdays": "czw czwartek di dienstag dim dimanche din dinsdag do dom domenica domingo don donderdag donnerstag dum duminică fr freitag fri friday gio giovedì jeu jeudi joi jue jueves lun lundi lunedì lunes luni ma maa maandag mar mardi martedì martes marți mer mercoledì mercredi mi mie miercuri mittwoch mié miércoles mo mon monday montag nd niedz niedziela piątek pn pon poniedziałek pt qua quarta qui quinta sa sab sabato sam samedi samstag sat saturday sb seg segunda sex sexta so sob sobota sonntag sun sunday sáb sábado sâm sâmbătă ter terça thu thur thurs thursday tue tues tuesday ven vendredi venerdì vie viernes vin vineri vr vri vrijdag wed wednesday wo woe woensdag wt wtorek za zat zaterdag zo zon zondag śr środa 土 土曜 土曜日 日 日曜 日曜日 月 月曜 月曜日 木 木曜 木曜日 水 水曜 水曜日 火 火曜 火曜日 金 金曜 金曜日",
    "date fillers": "a alle at de del er feira godz il las le nd o of om ora ore r rd roku st th uhr um uur º à às"
}
MONTHS: list[str] = [
    "1月 ene enero gen gennaio ian ianuarie jan janeiro januar januari january janv janvier jänner sty styczeń stycznia",
    "2月 feb febbraio febrero februar februari februarie february fev fevereiro fév févr février lut lutego luty",
    "3月 maart maerz mar marca march mars martie marzec marzo março mrt mrz märz",
    "4月 abr abril apr april aprile aprilie avr avril kwi kwiecień kwietnia",
    "5月 mag maggio mai maio maj maja may mayo mei",
    "6月 cze czerwca czerwiec giu giugno iun iunie juin jun june junho juni junio",
    "7月 iul iulie juil juillet jul julho juli julio july lip lipca lipiec lug luglio",
    "8月 ago agosto août aug august augustus sie sierpień sierpnia",
    "9月 sep sept september septembre septembrie septiembre set setembro settembre wrz wrzesień września",
    "10月 oct october octobre octombrie octubre okt oktober ott ottobre out outubro paź październik października",
    "11月 lis listopad listopada noi noiembrie nov november novembre novembro noviembre",
    "12月 dec december decembrie dez dezember dezembro dic dicembre diciembre déc décembre gru grudnia grudzień"
]
DATE_SIGNS: list[str] = [
    "年 月 日 時 分"
]
TELLTALES: dict[str, str] = {
    "cp932": "ゲーム ゲーム目 コメント シーズン スコア ディーラー トータル プレイヤー プレーヤー ポイント メモ ラウンド ラウンド数 ラウンド目 人数 備考 優勝 優勝者 勝ち 勝ち数 勝利数 勝数 勝者 参加者 合計 合計点 名前 回 回戦 回目 場所 対戦日 小計 平均 平均点 年 年月日 得点 所要時間 敗者 日 日にち 日付 日時 時刻 時間 曜日 最低 最高 月 月日 氏名 点 点差 点数 番号 目標 累計 総計 親 計 試合 試合目 週 開始 集計 順位"
}
